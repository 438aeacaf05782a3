import type { RunTier } from '@sluice/contracts';
import type { LedgerEntry } from './ledger.entity.js';

/** A run's ledger entries of one tier, state and type. `recent` ones closed in the last minute. */
export type Tally = Pick<LedgerEntry, 'tier' | 'state' | 'documentType'> &
  Record<'count' | 'items' | 'recent', number>;

export interface RunCounts {
  tallies: Tally[];
  listings: { tier: RunTier; listed: number; hasFailed: boolean }[];
}

export const hasGapsIn = ({ tallies, listings }: RunCounts) =>
  tallies.some(({ state }) => state === 'failed') || listings.some(({ hasFailed }) => hasFailed);
