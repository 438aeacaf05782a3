import 'reflect-metadata';
import { loadSettings, StoreSettings } from '@sluice/platform/config';
import { describeError, SluiceError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { isDatabaseOutage } from './database-errors.js';
import { Database } from './database.js';
import { EmbeddedStore } from './embedded/embedded-store.js';
import { embeddedDriver } from './embedded/embedded-driver.js';
import { migrate } from './migrate.js';
import { type Schema, SnakeNaming } from './schema.js';
import { POOL_OPTIONS, withLibpqSslMode } from './server-session.js';

const CONNECT_TIMEOUT_MS = 10_000;
const CONNECTION_FAILURE = '08006';
const EMBEDDED_QUEUE_TIMEOUT_MS = 600_000;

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
  return new Database(await dataSource.initialize(), schemas, store);
}

async function openServer(schemas: readonly Schema[], url: string, poolSize: number): Promise<Database> {
  const dataSource = new DataSource({
    ...sharedOptions(schemas),
    driver: pg,
    url: withLibpqSslMode(url),
    poolSize,
    applicationName: 'sluice',
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
    extra: POOL_OPTIONS,
  });
  try {
    return new Database(await dataSource.initialize(), schemas);
  } catch (cause) {
    const advice = /certificate/i.test(describeError(cause))
      ? ' (to trust its certificate, add sslrootcert=FILE; sslmode=require encrypts without checking it)'
      : '';
    const failure = new SluiceError(`Cannot connect to PostgreSQL at DATABASE_URL${advice}`, { cause });
    // The driver gives no code for a connection that is dropped or times out, as behind a proxy whose server is away.
    const code =
      (cause as { code?: string }).code ?? (isDatabaseOutage(cause) ? CONNECTION_FAILURE : undefined);
    throw Object.assign(failure, { code });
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
