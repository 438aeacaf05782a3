import { RUN_TIERS, SPORTS } from '@sluice/contracts';
import { counter, startAtZero } from '@sluice/platform/telemetry';

export const documentsClosed = counter(
  'sluice_documents_closed_total',
  'Documents that the ledger closed, by outcome: processed, unavailable or failed.',
  ['sport', 'tier', 'outcome'],
);

export const documentsParked = counter(
  'sluice_documents_parked_total',
  'Documents that had to wait for a dependency.',
  ['sport', 'tier'],
);

export const tiersCompleted = counter('sluice_tiers_completed_total', 'Tiers that completed.', [
  'sport',
  'tier',
]);

const EVERY_TIER = { sport: SPORTS, tier: RUN_TIERS };
startAtZero(documentsClosed, { ...EVERY_TIER, outcome: ['processed', 'unavailable', 'failed'] });
startAtZero(documentsParked, EVERY_TIER);
startAtZero(tiersCompleted, EVERY_TIER);
