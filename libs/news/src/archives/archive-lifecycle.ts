import type { ArchiveSearchSummary } from '@sluice/contracts';
import { Lifecycle } from '@sluice/platform/work';

export type SearchState = ArchiveSearchSummary['state'];

/** Asking for the same period again starts an ended listing anew. */
export const SEARCH_LIFECYCLE = new Lifecycle<SearchState>('listing of captures', {
  listing: ['done', 'excluded', 'refused', 'failed'],
  done: ['listing'],
  excluded: ['listing'],
  refused: ['listing'],
  failed: ['listing'],
});

export type CaptureState = 'queued' | 'spare' | 'used' | 'unneeded' | 'unusable' | 'excluded' | 'failed';

/** A link has one capture queued at a time in an archive. A spare takes the place of one that proves no good. */
export const CAPTURE_LIFECYCLE = new Lifecycle<CaptureState>('capture', {
  queued: ['used', 'unneeded', 'unusable', 'excluded', 'failed'],
  spare: ['queued'],
  failed: ['queued'],
  used: ['unusable'],
  unneeded: [],
  unusable: [],
  excluded: [],
});
