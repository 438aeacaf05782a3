import { NEWS_SCHEMA } from '@sluice/news/schema';
import { bootstrap } from '@sluice/platform/runtime';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';
import { SeasonProducerModule } from './season-producer.module.js';

await bootstrap('season-producer', [SEASONS_SCHEMA, NEWS_SCHEMA], () => ({
  modules: [SeasonProducerModule],
}));
