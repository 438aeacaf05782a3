import type { DtoClass } from '@sluice/contracts';
import { BrokerSettings, loadSettings, StoreSettings } from '@sluice/platform/config';
import { UsageError } from '@sluice/platform/errors';
import { type JsonOption, printResult } from '../../command-kit.js';
import { checkBroker } from './broker.js';
import { checkBrowser } from './browser.js';
import { type Check, skipped } from './check.js';
import { checkConfiguration } from './configuration.js';
import { checkDatabase } from './database.js';
import type { LiveCheck, LiveOptions } from './live/live-checks.js';

async function ifConfigured<T extends object>(
  name: string,
  settingsClass: DtoClass<T>,
  check: (settings: T) => Promise<Check[]>,
): Promise<Check[]> {
  try {
    return await check(loadSettings(settingsClass));
  } catch (error) {
    if (error instanceof UsageError) return [skipped(name, 'Its variables are not valid.')];
    throw error;
  }
}

function describe({ name, status, verdict, detail, fix }: Check & Partial<LiveCheck>): string {
  return `${(verdict ?? status).padEnd(11)} ${name}: ${detail}${fix ? `\n${' '.repeat(12)}Fix: ${fix}` : ''}`;
}

/** Runs every check, whatever the others find. It neither makes nor migrates a store. */
export async function doctor({
  live,
  json,
  ...options
}: JsonOption & LiveOptions & { live?: boolean }): Promise<void> {
  const [liveFlag] = Object.keys(options);
  if (liveFlag && !live) throw new UsageError(`--${liveFlag} goes with --live.`);
  const checks = [
    ...(await checkConfiguration()),
    ...(await ifConfigured('database', StoreSettings, checkDatabase)),
    ...(await ifConfigured('broker', BrokerSettings, checkBroker)),
    await checkBrowser(),
    ...(live ? await (await import('./live/live-checks.js')).checkLive(options) : []),
  ];
  const ok = checks.every(({ status }) => status !== 'failed');
  printResult({ json }, { ok, checks }, () => checks.map(describe).join('\n'));
  if (!ok) process.exitCode = 1;
}
