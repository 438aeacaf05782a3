import { loadSettings, ServerSettings } from '@sluice/platform/config';
import type { Database } from '@sluice/platform/database';
import { serve } from '@sluice/platform/runtime';
import { configureLogging, log } from '@sluice/platform/telemetry';
import { storedOrigin } from '@sluice/seasons/documents';
import { EspnSettings } from '@sluice/seasons/espn';
import { type JsonOption, printResult } from '../command-kit.js';
import { SCHEMAS } from '../schemas.js';
import { modulesOf, SERVICE_NAMES, type ServiceName } from '../service-catalog.js';

async function loadApi(server: ServerSettings) {
  const { assertSafeToBind } = await import('../../../provider-api/src/http/access.guard.js');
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
  const server = loadSettings(ServerSettings);
  const configure = wanted.includes('provider-api') ? await loadApi(server) : undefined;
  await serve({
    schemas: SCHEMAS,
    isResident: !options.mayBeGuest,
    async services(database) {
      const names = options.only ?? (await servicesThatSuit(database));
      return { names, modules: await modulesOf(names), configure };
    },
    onReady: (ready) =>
      printResult(
        options,
        ready,
        ({ services, url }) => `Sluice is up${url ? ` at ${url}` : ''}: ${services.join(', ')}`,
      ),
  });
}
