import { ArticlesMigration } from './articles/articles.migration.js';
import { CoreMigration } from './core/core.migration.js';
import { DeadLetter } from './core/dead-letter.entity.js';
import { Dataset } from './news/dataset.entity.js';
import { NewsMigration } from './news/news.migration.js';
import { ResourceIndex } from './seasons/resource-index.entity.js';
import { SeasonTablesMigration } from './seasons/season-tables.migration.js';
import { SourcingRun } from './seasons/sourcing-run.entity.js';
import { SourcingMigration } from './seasons/sourcing.migration.js';
import { TierProgress } from './seasons/tier-progress.entity.js';

/** Never edit a released migration: add another. */
export const MIGRATIONS = [
  CoreMigration,
  SourcingMigration,
  SeasonTablesMigration,
  NewsMigration,
  ArticlesMigration,
];

export const ENTITIES = [DeadLetter, SourcingRun, TierProgress, ResourceIndex, Dataset];
