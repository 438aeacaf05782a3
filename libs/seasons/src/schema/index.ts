import type { Schema } from '@sluice/platform/database';
import { ResourceIndex } from '../resource-index/resource-index.entity.js';
import { SourcingRun } from '../runs/sourcing-run.entity.js';
import { TierProgress } from '../runs/tier-progress.entity.js';
import { SeasonTablesMigration } from './season-tables.migration.js';
import { SourcingMigration } from './sourcing.migration.js';

export const SEASONS_SCHEMA: Schema = {
  entities: [SourcingRun, TierProgress, ResourceIndex],
  migrations: [SourcingMigration, SeasonTablesMigration],
};
