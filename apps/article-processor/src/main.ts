import { NEWS_SCHEMA } from '@sluice/news/schema';
import { bootstrap } from '@sluice/platform/runtime';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';
import { ArticleProcessorModule } from './article-processor.module.js';

await bootstrap('article-processor', [SEASONS_SCHEMA, NEWS_SCHEMA], () => ({
  modules: [ArticleProcessorModule],
}));
