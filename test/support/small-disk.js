import { execFileSync } from 'node:child_process';
import { statfsSync } from 'node:fs';

const SIZE = '2g';

/** Mounts a private disk in memory on `folder`. Only root on Linux can, and anyone else gets nothing. */
export function mountSmallDisk(folder) {
  const mount = (...args) => execFileSync('mount', [...args, folder], { stdio: 'ignore' });
  try {
    mount('-t', 'tmpfs', '-o', `size=${SIZE}`, 'tmpfs');
  } catch {
    return undefined;
  }
  return {
    /** Shrinks the disk to what it holds, and `spareBytes` more. */
    fill(spareBytes = 0) {
      for (let attempt = 1; ; attempt++) {
        const { blocks, bfree, bsize } = statfsSync(folder);
        try {
          return void mount('-o', `remount,size=${(blocks - bfree) * bsize + spareBytes}`);
        } catch (error) {
          // Something was written in between.
          if (attempt === 50) throw error;
        }
      }
    },
    makeRoom: () => void mount('-o', `remount,size=${SIZE}`),
    unmount: () => void execFileSync('umount', ['-l', folder]),
  };
}
