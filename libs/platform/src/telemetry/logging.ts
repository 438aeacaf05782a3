import { loadSettings, LogSettings } from '@sluice/platform/config';
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { pino, type DestinationStream, type Logger } from 'pino';

export interface LogContext {
  correlationId?: string;
  dataset?: string;
}

const context = new AsyncLocalStorage<LogContext>();

let output: DestinationStream = process.stderr;

/** The process's logger. It writes to stderr, since stdout is for results. */
export const log: Logger = pino(
  {
    level: 'warn',
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    mixin: () => ({ service: serviceName, ...context.getStore() }),
  },
  { write: (line) => output.write(line) },
);

let serviceName = 'cli';

/** Applies LOG_LEVEL and LOG_FORMAT. Services default to `info`, one-shot commands to `warn`. */
export function configureLogging(service: string, defaultLevel: 'info' | 'warn'): void {
  const settings = loadSettings(LogSettings);
  serviceName = service;
  log.level = settings.level ?? defaultLevel;
  if ((settings.format ?? (process.stderr.isTTY ? 'pretty' : 'json')) === 'json') return;
  const pretty = createRequire(import.meta.url)('pino-pretty') as typeof import('pino-pretty').build;
  output = pretty({ destination: 2, sync: true, singleLine: true, ignore: 'pid,service' });
}

/** Puts `fields` on every line logged during `work`. */
export function withLogContext<T>(fields: LogContext, work: () => T): T {
  return context.run({ ...context.getStore(), ...fields }, work);
}

/** For long-lived work, which must not inherit the context of whatever happened to start it. */
export function withoutLogContext<T>(work: () => T): T {
  return context.run({}, work);
}
