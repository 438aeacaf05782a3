import { NEWS_SCHEMA } from '@sluice/news/schema';
import { bootstrap } from '@sluice/platform/runtime';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';
import { EspnFetcherModule } from './espn-fetcher.module.js';

await bootstrap('espn-fetcher', [SEASONS_SCHEMA, NEWS_SCHEMA], () => ({ modules: [EspnFetcherModule] }));
