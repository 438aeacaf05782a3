import { checkBackup, restoreBackup, saveBackup } from '@sluice/platform/database/backup';
import { loadSettings, StoreSettings } from '@sluice/platform/config';
import { connectDatabase, type Database, hasEmbeddedStore, migrate } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import { refuseToReplace } from '@sluice/platform/files';
import { configureLogging } from '@sluice/platform/telemetry';
import { statSync } from 'node:fs';
import path from 'node:path';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { SCHEMAS } from '../schemas.js';

/** Opens the store without migrating it, so that a backup taken before an upgrade suits the old release. */
export async function withStoreAsItIs<T>(work: (database: Database) => Promise<T>): Promise<T> {
  const database = await connectDatabase(SCHEMAS);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

export async function migrateStore(options: JsonOption): Promise<void> {
  configureLogging('cli', 'warn');
  const applied = await withStoreAsItIs(migrate);
  printResult(options, { applied }, () =>
    applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The schema is up to date.',
  );
}

const datedName = () => `sluice-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.backup`;

export async function backUpStore(
  given: string | undefined,
  options: JsonOption & { force?: boolean; incomplete?: boolean },
): Promise<void> {
  configureLogging('cli', 'warn');
  const isFolder = given === undefined || statSync(given, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? path.join(given ?? '', datedName()) : given;
  if (!options.force) refuseToReplace(file);
  const { databaseUrl, dataDir } = loadSettings(StoreSettings);
  if (!databaseUrl && !hasEmbeddedStore(dataDir)) {
    throw new SluiceError(
      `There is no store in ${path.resolve(dataDir)}. Set SLUICE_DATA_DIR or DATABASE_URL.`,
    );
  }
  const { tables, rows, leftOut } = await withStoreAsItIs((database) =>
    saveBackup(database, file, { mayBeIncomplete: options.incomplete }),
  );
  for (const what of leftOut) printNote(`Left out: ${what}`);
  printResult(
    options,
    { file, tables, rows, bytes: statSync(file).size, leftOut },
    () => `Saved ${rows} rows of ${tables} tables in ${file}.`,
  );
}

export async function restoreStore(file: string, options: JsonOption): Promise<void> {
  configureLogging('cli', 'warn');
  const backup = await checkBackup(file);
  await withStoreAsItIs((database) => restoreBackup(database, file, backup));
  const { tables, rows, createdAt } = backup;
  printResult(
    options,
    { file, tables, rows, createdAt },
    () =>
      `Restored ${rows} rows of ${tables} tables, as of ${createdAt}. "sluice up" carries on with unfinished work.`,
  );
}
