import type { NestExpressApplication } from '@nestjs/platform-express';
import { loadSettings, ServerSettings } from '@sluice/platform/config';
import { type Database, isDatabaseOutage, openDatabase, type Schema } from '@sluice/platform/database';
import { describeError, SluiceError } from '@sluice/platform/errors';
import { forgetDeadServices } from '@sluice/platform/presence';
import { log } from '@sluice/platform/telemetry';
import { stopSignal } from '@sluice/platform/work';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ServiceSet, startServices } from './start-services.js';

const DATABASE_PATIENCE_MS = 30_000;

// Services and their database often start together, and it may restart at any step of theirs.
async function whenDatabaseIsReady<T>(stop: AbortSignal, step: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + DATABASE_PATIENCE_MS;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (!isDatabaseOutage(error) || Date.now() > deadline || stop.aborted) throw error;
      log.warn(`Waiting for the database: ${describeError(error)}`);
      await sleep(1000);
    }
  }
}

async function listen(app: NestExpressApplication, hasApi: boolean): Promise<string | null> {
  const { host, port: apiPort, metricsPort } = loadSettings(ServerSettings);
  const port = hasApi ? apiPort : metricsPort;
  if (port === undefined) return null;
  try {
    await app.listen(port, host);
    return await app.getUrl();
  } catch (cause) {
    throw new SluiceError(`Cannot listen on ${host}:${port} (HOST and ${hasApi ? 'PORT' : 'METRICS_PORT'})`, {
      cause,
    });
  }
}

export interface ServeOptions {
  schemas: readonly Schema[];
  /** Set by `sluice up`, of which an embedded folder allows one. */
  isResident?: boolean;
  /** A set that has `configure` serves the API. */
  services(database: Database): Promise<ServiceSet>;
  onReady?(ready: { services: readonly string[]; url: string | null }): void;
}

/** Opens the store, runs the services until SIGINT or SIGTERM, and lets them finish the work in hand. */
export async function serve({ schemas, isResident, services, onReady }: ServeOptions): Promise<void> {
  const stop = stopSignal();
  const database = await whenDatabaseIsReady(stop, () => openDatabase(schemas, { isResident }));
  try {
    await forgetDeadServices(database);
    const set = await whenDatabaseIsReady(stop, () => services(database));
    const running = await whenDatabaseIsReady(stop, () => startServices(database, set));
    try {
      const ready = { services: set.names ?? [], url: await listen(running.app, Boolean(set.configure)) };
      log.info(ready, 'Sluice is up');
      onReady?.(ready);
      if (!stop.aborted) await once(stop, 'abort');
      log.info('Draining');
    } finally {
      await running.stop();
    }
  } finally {
    await database.close();
  }
}
