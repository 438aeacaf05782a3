import type { DtoClass } from '@sluice/contracts';
import { BrokerSettings, loadSettings, StoreSettings } from '@sluice/platform/config';
import { UsageError } from '@sluice/platform/errors';
import { type JsonOption, printResult } from '../../command-kit.js';
import { checkBroker } from './broker.js';
import { type Check, skipped } from './check.js';
import { checkConfiguration } from './configuration.js';
import { checkDatabase } from './database.js';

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

function describe({ name, status, detail, fix }: Check): string {
  return `${status.padEnd(8)} ${name}: ${detail}${fix ? `\n${' '.repeat(9)}Fix: ${fix}` : ''}`;
}

/** Runs every check, whatever the others find. It neither makes nor migrates a store. */
export async function doctor(options: JsonOption): Promise<void> {
  const checks = [
    ...(await checkConfiguration()),
    ...(await ifConfigured('database', StoreSettings, checkDatabase)),
    ...(await ifConfigured('broker', BrokerSettings, checkBroker)),
  ];
  const ok = checks.every(({ status }) => status !== 'failed');
  printResult(options, { ok, checks }, () => checks.map(describe).join('\n'));
  if (!ok) process.exitCode = 1;
}
