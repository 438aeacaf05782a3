import type { Schema } from '@sluice/platform/database';
import { Dataset } from '../datasets/dataset.entity.js';
import { ArticlesMigration } from './articles.migration.js';
import { NewsMigration } from './news.migration.js';

export const NEWS_SCHEMA: Schema = {
  entities: [Dataset],
  migrations: [NewsMigration, ArticlesMigration],
};
