import { type DynamicModule, type LoggerService, Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { Database } from '@sluice/platform/database';
import { Bus, BusTransport } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { CoreModule } from './core.module.js';
import { ProblemFilter } from './problem.filter.js';
import { ServicePresence } from './service-presence.js';

export interface ServiceSet {
  /** The services that this process reports as alive. A command that only borrows providers names none. */
  names?: readonly string[];
  modules: (Type | DynamicModule)[];
  /** Adds middleware and the like, before the application starts. */
  configure?: (app: NestExpressApplication) => void | Promise<void>;
}

export interface RunningServices {
  app: NestExpressApplication;
  /** Finishes the work in hand and flushes the outbox. The database stays open for its owner to close. */
  stop(): Promise<void>;
}

@Module({})
class ProcessModule {}

const nestLogger: LoggerService = {
  log: (text: unknown) => log.debug(String(text)),
  warn: (text: unknown) => log.warn(String(text)),
  error: (error: unknown) => log.error(error),
};

const REQUEST_DRAIN_MS = 5000;

/** Takes no more connections, and gives the requests in hand time to be answered. */
async function finishRequests(server: Server): Promise<void> {
  if (!server.listening) return;
  let isClosed = false;
  server.close(() => (isClosed = true));
  for (const deadline = Date.now() + REQUEST_DRAIN_MS; !isClosed && Date.now() < deadline; await sleep(25)) {
    server.closeIdleConnections();
  }
}

/**
 * Runs any set of services as one Nest application. A service starts its loops in `onApplicationBootstrap`
 * and stops them in `onModuleDestroy`, when the bus and the database are still open.
 */
export async function startServices(database: Database, services: ServiceSet): Promise<RunningServices> {
  const imports = [CoreModule.on(database, services.names ?? []), ...services.modules];
  const app = await NestFactory.create<NestExpressApplication>(
    { module: ProcessModule, imports },
    { logger: false, abortOnError: false, bodyParser: false, forceCloseConnections: true },
  );
  app.useLogger(nestLogger);
  app.disable('x-powered-by');
  app.useGlobalFilters(new ProblemFilter());
  const bus = app.get(Bus);
  const transport = app.get(BusTransport);
  const presence = app.get(ServicePresence);
  app.connectMicroservice({ strategy: transport }, { inheritAppConfig: true });

  const stop = async () => {
    await Promise.all([transport.close(), finishRequests(app.getHttpServer())]);
    await app.close();
    await presence.withdraw();
    await bus.close();
  };
  try {
    await services.configure?.(app);
    await app.init();
    bus.start();
    await app.startAllMicroservices();
    await presence.announce();
  } catch (error) {
    await stop();
    throw error;
  }
  return { app, stop };
}
