import { type Database, isDatabaseOutage, openDatabase } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import type { RunningServices, ServiceSet } from '@sluice/platform/runtime';
import { forgetDeadServices } from '@sluice/platform/presence';
import { configureLogging } from '@sluice/platform/telemetry';
import { SCHEMAS } from './schemas.js';

/** Opens the store for the length of a command. */
export async function withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T> {
  configureLogging('cli', 'warn');
  let database: Database | undefined;
  try {
    database = await openDatabase(SCHEMAS);
    await forgetDeadServices(database);
    return await work(database);
  } catch (cause) {
    // An outage is no bug, so it is told without a stack.
    if (cause instanceof SluiceError || !isDatabaseOutage(cause)) throw cause;
    throw new SluiceError('The command was cut short', { cause });
  } finally {
    await database?.close();
  }
}

/** Runs Nest modules for the length of a command. `app.get(X)` gives their providers. */
export function withServices<T>(
  services: ServiceSet,
  work: (app: RunningServices['app'], database: Database) => Promise<T>,
): Promise<T> {
  return withDatabase(async (database) => {
    const { startServices } = await import('@sluice/platform/runtime');
    const running = await startServices(database, services);
    try {
      return await work(running.app, database);
    } finally {
      await running.stop();
    }
  });
}
