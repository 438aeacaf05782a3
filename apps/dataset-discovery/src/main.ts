import { NEWS_SCHEMA } from '@sluice/news/schema';
import { bootstrap } from '@sluice/platform/runtime';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';
import { DatasetDiscoveryModule } from './dataset-discovery.module.js';

await bootstrap('dataset-discovery', [SEASONS_SCHEMA, NEWS_SCHEMA], () => ({
  modules: [DatasetDiscoveryModule],
}));
