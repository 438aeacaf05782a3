import { ArticlesMigration } from './articles/articles.migration.js';
import { CoreMigration } from './core/core.migration.js';
import { DeadLetter } from './core/dead-letter.entity.js';
import { Dataset } from './news/dataset.entity.js';
import { NewsMigration } from './news/news.migration.js';

/** Never edit a released migration: add another. */
export const MIGRATIONS = [CoreMigration, NewsMigration, ArticlesMigration];

export const ENTITIES = [DeadLetter, Dataset];
