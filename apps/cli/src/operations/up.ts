import type { NestExpressApplication } from '@nestjs/platform-express';
import { loadSettings, ServerSettings } from '@sluice/platform/config';
import { type Database, isDatabaseOutage, openDatabase } from '@sluice/platform/database';
import { describeError, SluiceError } from '@sluice/platform/errors';
import { startServices } from '@sluice/platform/runtime';
import { configureLogging, log } from '@sluice/platform/telemetry';
import { storedOrigin } from '@sluice/seasons';
import { EspnSettings } from '@sluice/seasons/espn';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type JsonOption, printResult } from '../command-kit.js';
import { limitHeapGrowth } from '../heap.js';
import { forgetDeadServices, stopSignal } from '../lifecycle.js';
import { modulesOf, SERVICE_NAMES, type ServiceName } from '../service-catalog.js';
import { SCHEMAS } from '../schemas.js';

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

async function listen(app: NestExpressApplication, host: string, port: number, variable: string) {
  try {
    await app.listen(port, host);
    return await app.getUrl();
  } catch (cause) {
    throw new SluiceError(`Cannot listen on ${host}:${port} (HOST and ${variable})`, { cause });
  }
}

async function loadApi(server: ServerSettings) {
  const { assertSafeToBind } = await import('../../../provider-api/src/http/access.js');
  assertSafeToBind(server);
  return (await import('../../../provider-api/src/http/configure-api.js')).configureApi;
}

/** A store of simulated seasons, such as the demo's, can still be browsed when its simulator is gone. */
async function servicesThatSuit(database: Database): Promise<ServiceName[]> {
  const { baseUrl, origin } = loadSettings(EspnSettings);
  const stored = await storedOrigin(database);
  if (baseUrl || stored === undefined || stored === origin) return SERVICE_NAMES;
  log.warn(
    `espn-fetcher stays off: this store's documents came from ${stored}, and ESPN_BASE_URL is not set.`,
  );
  return SERVICE_NAMES.filter((name) => name !== 'espn-fetcher');
}

interface UpOptions extends JsonOption {
  only?: ServiceName[];
  /** For `sluice process`, which may share an embedded folder with a running `sluice up`. */
  mayBeGuest?: boolean;
}

export async function up(options: UpOptions): Promise<void> {
  const wanted = options.only ?? SERVICE_NAMES;
  configureLogging(options.only?.join(',') ?? 'sluice', 'info');
  if (wanted.every((name) => name === 'espn-fetcher' || name === 'season-producer'))
    limitHeapGrowth('seasons');
  const stop = stopSignal();
  const server = loadSettings(ServerSettings);
  const configure = wanted.includes('provider-api') ? await loadApi(server) : undefined;
  const database = await whenDatabaseIsReady(stop, () =>
    openDatabase(SCHEMAS, { isResident: !options.mayBeGuest }),
  );
  try {
    await forgetDeadServices(database);
    const names = options.only ?? (await whenDatabaseIsReady(stop, () => servicesThatSuit(database)));
    const modules = await modulesOf(names);
    const running = await whenDatabaseIsReady(stop, () =>
      startServices(database, { names, modules, configure }),
    );
    try {
      const port = configure ? server.port : server.metricsPort;
      const url =
        port === undefined
          ? null
          : await listen(running.app, server.host, port, configure ? 'PORT' : 'METRICS_PORT');
      log.info({ services: names, url }, 'Sluice is up');
      printResult(
        options,
        { services: names, url },
        () => `Sluice is up${url ? ` at ${url}` : ''}: ${names.join(', ')}`,
      );
      if (!stop.aborted) await once(stop, 'abort');
      log.info('Draining');
    } finally {
      await running.stop();
    }
  } finally {
    await database.close();
  }
}
