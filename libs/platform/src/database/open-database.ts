import 'reflect-metadata';
import { loadSettings, StoreSettings } from '@sluice/platform/config';
import { describeError, SluiceError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { Database } from './database.js';
import { EmbeddedStore } from './embedded/embedded-store.js';
import { embeddedDriver } from './embedded/embedded-driver.js';
import { migrate } from './migrate.js';
import { type Schema, SnakeNaming } from './schema.js';

const CONNECT_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 45_000;
const IDLE_TRANSACTION_TIMEOUT_MS = 30_000;
const KEEPALIVE_SECONDS = 10;
const EMBEDDED_QUEUE_TIMEOUT_MS = 600_000;

const SESSION_SETTINGS = [
  // Compiling costs more than it saves on short queries over tables that grow fast.
  'jit=off',
  // A client that vanishes in mid-statement is not idle, and by default would keep its locks for two hours.
  `tcp_keepalives_idle=${KEEPALIVE_SECONDS}`,
  `tcp_keepalives_interval=${KEEPALIVE_SECONDS}`,
  'tcp_keepalives_count=3',
];

// Counts and sequence numbers are bigint. One too large for a number stays text.
pg.types.setTypeParser(pg.types.builtins.INT8, (text) => (Number.isSafeInteger(+text) ? +text : text));

const sharedOptions = (schemas: readonly Schema[]) =>
  ({
    type: 'postgres',
    entities: schemas.flatMap(({ entities }) => entities),
    migrations: schemas.flatMap(({ migrations }) => migrations),
    namingStrategy: new SnakeNaming(),
    installExtensions: false,
    poolErrorHandler: (error: unknown) => log.warn(`Lost a database connection: ${describeError(error)}`),
  }) as const;

export interface OpenOptions {
  settings?: StoreSettings;
  /** Set by `sluice up`, of which an embedded folder allows one. */
  isResident?: boolean;
}

async function openEmbedded(
  schemas: readonly Schema[],
  dataDir: string,
  isResident: boolean,
): Promise<Database> {
  const store = await EmbeddedStore.open(dataDir, isResident);
  const dataSource = new DataSource({
    ...sharedOptions(schemas),
    driver: embeddedDriver(store),
    connectTimeoutMS: EMBEDDED_QUEUE_TIMEOUT_MS,
  });
  return new Database(await dataSource.initialize(), store);
}

async function openServer(schemas: readonly Schema[], url: string, poolSize: number): Promise<Database> {
  const dataSource = new DataSource({
    ...sharedOptions(schemas),
    driver: pg,
    url,
    poolSize,
    applicationName: 'sluice',
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
    extra: {
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEPALIVE_SECONDS * 1000,
      idleTimeoutMillis: 60_000,
      query_timeout: QUERY_TIMEOUT_MS,
      // A client that hangs in a transaction must not keep its locks.
      idle_in_transaction_session_timeout: IDLE_TRANSACTION_TIMEOUT_MS,
      options: SESSION_SETTINGS.map((setting) => `-c ${setting}`).join(' '),
    },
  });
  try {
    return new Database(await dataSource.initialize());
  } catch (cause) {
    const failure = new SluiceError('Cannot connect to PostgreSQL at DATABASE_URL', { cause });
    throw Object.assign(failure, { code: (cause as { code?: string }).code });
  }
}

/** Opens the store that the settings name, and leaves its schema as it is. */
export function connectDatabase(
  schemas: readonly Schema[],
  { settings = loadSettings(StoreSettings), isResident = false }: OpenOptions = {},
): Promise<Database> {
  return settings.databaseUrl
    ? openServer(schemas, settings.databaseUrl, settings.poolSize)
    : openEmbedded(schemas, settings.dataDir, isResident);
}

/** Opens the store that the settings name, and brings its schema up to date. */
export async function openDatabase(schemas: readonly Schema[], options: OpenOptions = {}): Promise<Database> {
  const database = await connectDatabase(schemas, options);
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
