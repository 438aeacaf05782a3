import type { Schema } from '@sluice/platform/database';
import { DocumentAddress, DocumentPage, EspnOrigin } from '../documents/document.entity.js';
import { FetchJob, FetchWaiter } from '../fetching/fetch-job.entity.js';
import { Notification } from '../notifications/notification.entity.js';
import { ResourceIndex } from '../resource-index/resource-index.entity.js';
import { LedgerEntry } from '../runs/ledger.entity.js';
import { ListingFailure, TierItem } from '../runs/listing.entity.js';
import { SourcingRun } from '../runs/sourcing-run.entity.js';
import { TierProgress } from '../runs/tier-progress.entity.js';
import { refreshRunGauges } from '../status/metrics.js';
import { SEASON_TABLES } from '../tables/season-tables.js';
import { GameGap } from '../verification/game-gap.entity.js';
import { FinalCountsMigration } from './final-counts.migration.js';
import { GameSummariesMigration } from './game-summaries.migration.js';
import { SeasonTablesMigration } from './season-tables.migration.js';
import { SeasonViewsMigration } from './season-views.migration.js';
import { SourcingStatesMigration } from './sourcing-states.migration.js';
import { SourcingMigration } from './sourcing.migration.js';
import { WithdrawnDocumentsMigration } from './withdrawn-documents.migration.js';

export const SEASONS_SCHEMA: Schema = {
  entities: [
    ...[SourcingRun, TierProgress, ResourceIndex, LedgerEntry, TierItem, ListingFailure, Notification],
    ...[DocumentPage, DocumentAddress, EspnOrigin, FetchJob, FetchWaiter, GameGap],
    ...Object.values(SEASON_TABLES).map(({ entity }) => entity),
  ],
  migrations: [
    SourcingMigration,
    SeasonTablesMigration,
    SourcingStatesMigration,
    WithdrawnDocumentsMigration,
    GameSummariesMigration,
    SeasonViewsMigration,
    FinalCountsMigration,
  ],
  refreshGauges: refreshRunGauges,
};
