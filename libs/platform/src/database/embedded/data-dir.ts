import { SluiceError } from '@sluice/platform/errors';
import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { EngineStart } from './engine-thread.js';

/** Of the PostgreSQL inside PGlite. Its files open under no other major version. */
const POSTGRES_MAJOR = '19';

/** Written by the build. */
const EMPTY_STORE = path.join(PACKAGE_ROOT, 'dist/empty-store.tgz');

const dataDirOf = (folder: string) => path.join(folder, 'postgres');

export const hasEmbeddedStore = (folder: string) => existsSync(dataDirOf(folder));

export function refuseInnerFolder(folder: string): void {
  if (!hasEmbeddedStore(folder) && existsSync(path.join(folder, 'PG_VERSION'))) {
    throw new SluiceError(
      `${folder} holds PostgreSQL's own files. Set SLUICE_DATA_DIR to the folder that has "postgres" in it.`,
    );
  }
}

/** Refuses whatever PGlite would take for an empty place and initialise, or could not read. */
export function inspectDataDir(folder: string): EngineStart {
  const dataDir = dataDirOf(folder);
  if (!existsSync(dataDir) || readdirSync(dataDir).length === 0) return { dataDir, template: EMPTY_STORE };
  const marker = path.join(dataDir, 'PG_VERSION');
  const version = existsSync(marker) ? readFileSync(marker, 'utf8').trim() : '';
  if (!/^\d+$/.test(version)) {
    throw new SluiceError(
      `${dataDir} is not empty, but its file PG_VERSION is missing or damaged. Nothing was changed. ` +
        `If it is a Sluice store, put the file back (it holds the line "${POSTGRES_MAJOR}") or restore a backup ` +
        'into a new folder. Otherwise set SLUICE_DATA_DIR to another folder.',
    );
  }
  if (version !== POSTGRES_MAJOR) {
    throw new SluiceError(
      `${dataDir} was written by PostgreSQL ${version}, and this Sluice embeds PostgreSQL ${POSTGRES_MAJOR}. ` +
        'Nothing was changed. To move it, run "sluice backup FILE" with the Sluice that wrote it, ' +
        'then "sluice restore FILE" with this one and a new SLUICE_DATA_DIR.',
    );
  }
  return { dataDir };
}
