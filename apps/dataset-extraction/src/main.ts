import { NEWS_SCHEMA } from '@sluice/news/schema';
import { bootstrap } from '@sluice/platform/runtime';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';
import { DatasetExtractionModule, LinkVerificationModule } from './dataset-extraction.module.js';

await bootstrap('dataset-extraction', [SEASONS_SCHEMA, NEWS_SCHEMA], () => ({
  modules: [LinkVerificationModule, DatasetExtractionModule],
}));
