import { execFileSync } from 'node:child_process';
import { mkdtempSync, statfsSync } from 'node:fs';
import path from 'node:path';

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

/**
 * Mounts a private ext4 disk, as only root on Linux can. `cutPower()` gives the folder of a second disk, which
 * holds just what the system had written out by then.
 */
export function mountDiskImage(scratch) {
  const run = (program, ...args) =>
    execFileSync(program, args, { stdio: 'ignore', env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });
  const mounted = [];
  const mount = (image) => {
    const folder = mkdtempSync(`${image}-`);
    run('mount', '-o', 'loop', image, folder);
    mounted.push(folder);
    return folder;
  };
  const image = path.join(scratch, 'disk');
  try {
    run('truncate', '-s', '400M', image);
    run('mkfs.ext4', '-q', '-E', 'lazy_itable_init=0,lazy_journal_init=0', image);
    mount(image);
  } catch {
    return undefined;
  }
  return {
    folder: mounted[0],
    cutPower() {
      const copy = `${image}-${mounted.length}`;
      run('cp', '--sparse=always', image, copy);
      return mount(copy);
    },
    unmount: () => mounted.forEach((folder) => run('umount', '-l', folder)),
  };
}
