// PGlite needs over 800 MB and several seconds to make a store, so the build makes one that each new folder copies.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { create } from 'tar';

async function makeArchive(file) {
  const { PGlite } = await import('@electric-sql/pglite');
  await mkdir(path.dirname(file), { recursive: true });
  const scratch = await mkdtemp(`${file}-`);
  const store = path.join(scratch, 'store');
  await (await PGlite.create(store, { initDbStartParams: ['-c', 'shared_buffers=32MB'] })).close();
  await create({ file: path.join(scratch, 'archive'), cwd: store, gzip: true, portable: true }, ['.']);
  await rename(path.join(scratch, 'archive'), file);
  await rm(scratch, { recursive: true });
}

/** Writes `dist/empty-store.tgz`, which is made once for each version of PGlite. */
export async function writeEmptyStore(dist) {
  const packages = path.join(dist, '../node_modules');
  const { version } = JSON.parse(await readFile(path.join(packages, '@electric-sql/pglite/package.json')));
  const cached = path.join(packages, '.cache/sluice', `empty-store-${version}.tgz`);
  if (!existsSync(cached)) await makeArchive(cached);
  await copyFile(cached, path.join(dist, 'empty-store.tgz'));
}
