import { statesOfAllDatasets } from '@sluice/news/health';
import type { StoreSettings } from '@sluice/platform/config';
import {
  type Database,
  describeServer,
  hasEmbeddedStore,
  pendingMigrations,
} from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { findWarnings } from '../../../../provider-api/src/overview/warnings.js';
import { withStoreAsItIs } from '../store.js';
import { type Check, failed, fixFor, passed, placeOf, warning } from './check.js';

const OLDEST_POSTGRES = 14;
const FOLDER_FIX =
  'Set SLUICE_DATA_DIR to a folder that this user can write, or restore a backup into a new one.';
const SERVER_FIXES: [RegExp, string][] = [
  [/invalid url|URI malformed/i, 'Percent-encode any special characters of the password in DATABASE_URL.'],
  [/password|role .* does not exist|pg_hba/i, 'Correct the user and password in DATABASE_URL.'],
  [/database .* does not exist/i, 'Create it with "createdb", or correct the name in DATABASE_URL.'],
  [
    /ssl|certificate/i,
    "Set sslmode in DATABASE_URL to suit the server, and sslrootcert to its authority's file.",
  ],
  [/too many|connection slots/i, "Lower DATABASE_POOL_SIZE, or raise the server's max_connections."],
];

const WARNING_SUBJECTS: Record<string, string> = {
  deadLetters: 'dead letters',
  serviceDown: 'outbox',
  outletsFailing: 'outlets',
};

async function checkSchema(database: Database): Promise<Check[]> {
  let pending: string[];
  try {
    pending = await pendingMigrations(database);
  } catch (error) {
    return [
      failed('schema', describeError(error), 'Run the release, and the database user, that made this store.'),
    ];
  }
  if (pending.length > 0) {
    return [
      (await describeServer(database)).mayCreate
        ? warning(
            'schema',
            `${pending.length} migrations are pending.`,
            'Run "sluice migrate", or start any service.',
          )
        : failed(
            'schema',
            'Migrations are pending, and this user may not create tables.',
            'Make the user the owner of the database, or GRANT CREATE ON SCHEMA public to it.',
          ),
    ];
  }
  const warnings = await findWarnings(database, { outlets: await statesOfAllDatasets(database) });
  return [
    passed('schema', 'It is up to date.'),
    ...warnings.map(({ kind, message, fix = '' }) =>
      warning(WARNING_SUBJECTS[kind] ?? 'seasons', message, fix),
    ),
  ];
}

async function checkStore(database: Database, place: string): Promise<Check[]> {
  const { version, encoding } = await describeServer(database);
  const detail = database.embedded
    ? `The embedded store in ${place} opens.`
    : `PostgreSQL ${version} at ${place}.`;
  if (version < OLDEST_POSTGRES)
    return [failed('database', detail, `Use PostgreSQL ${OLDEST_POSTGRES} or later.`)];
  if (encoding !== 'UTF8')
    return [
      failed(
        'database',
        `${detail} Its encoding is ${encoding}.`,
        'Create it with "createdb -E UTF8 -T template0".',
      ),
    ];
  return [passed('database', detail), ...(await checkSchema(database))];
}

function checkNewFolder(folder: string): Check {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = path.dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is not a folder`);
  accessSync(nearest, constants.W_OK);
  return passed('database', `The first command that needs a store will make one in ${folder}.`);
}

export async function checkDatabase({ databaseUrl, dataDir }: StoreSettings): Promise<Check[]> {
  const place = databaseUrl ? placeOf(databaseUrl) : path.resolve(dataDir);
  try {
    if (!databaseUrl && !hasEmbeddedStore(place)) return [checkNewFolder(place)];
    return await withStoreAsItIs((database) => checkStore(database, place));
  } catch (error) {
    const failure = describeError(error);
    const unreachable =
      'Start PostgreSQL, or correct the host and port in DATABASE_URL. Unset, it means the embedded store.';
    return [
      failed(
        'database',
        `${place}: ${failure}`,
        databaseUrl ? fixFor(failure, SERVER_FIXES, unreachable) : FOLDER_FIX,
      ),
    ];
  }
}
