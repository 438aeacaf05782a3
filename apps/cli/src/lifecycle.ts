import { type Database, openDatabase } from '@sluice/platform/database';
import type { RunningServices, ServiceSet } from '@sluice/platform/runtime';
import { configureLogging } from '@sluice/platform/telemetry';
import { SCHEMAS } from './schemas.js';

/** Opens the store for the length of a command. */
export async function withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T> {
  configureLogging('cli', 'warn');
  const database = await openDatabase(SCHEMAS);
  try {
    await forgetDeadServices(database);
    return await work(database);
  } finally {
    await database.close();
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

/** A folder that nobody owned has no services, however fresh a killed process's last heartbeat is. */
export async function forgetDeadServices(database: Database): Promise<void> {
  if (database.embedded?.isOwner) await database.query('DELETE FROM service_instances');
}

/** Aborts on the first SIGINT or SIGTERM, so that work can drain. A second signal ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const onSignal = () => (controller.signal.aborted ? process.exit(1) : controller.abort());
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  return controller.signal;
}
