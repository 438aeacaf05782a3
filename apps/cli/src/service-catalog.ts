import type { DynamicModule, Type } from '@nestjs/common';

type Modules = (Type | DynamicModule)[];

/** Every service, loaded only when it is to run. */
export const SERVICES = {
  'provider-api': async (): Promise<Modules> => [
    (await import('../../provider-api/src/provider-api.module.js')).ProviderApiModule,
  ],
  'tier-scheduler': async (): Promise<Modules> => [
    (await import('../../tier-scheduler/src/tier-scheduler.module.js')).TierSchedulerModule,
  ],
  'espn-fetcher': async (): Promise<Modules> => [
    (await import('../../espn-fetcher/src/espn-fetcher.module.js')).EspnFetcherModule,
  ],
  'season-producer': async (): Promise<Modules> => [
    (await import('../../season-producer/src/season-producer.module.js')).SeasonProducerModule,
  ],
  'dataset-discovery': async (): Promise<Modules> => [
    (await import('../../dataset-discovery/src/dataset-discovery.module.js')).DatasetDiscoveryModule,
  ],
  'dataset-extraction': async (): Promise<Modules> => {
    const extraction = await import('../../dataset-extraction/src/dataset-extraction.module.js');
    return [extraction.LinkVerificationModule, extraction.DatasetExtractionModule];
  },
  'article-processor': async (): Promise<Modules> =>
    (await import('./articles/processor-modules.js')).processorModules(),
};

export type ServiceName = keyof typeof SERVICES;

export const SERVICE_NAMES = Object.keys(SERVICES) as ServiceName[];

export async function modulesOf(names: readonly ServiceName[]): Promise<Modules> {
  return (await Promise.all(names.map((name) => SERVICES[name]()))).flat();
}
