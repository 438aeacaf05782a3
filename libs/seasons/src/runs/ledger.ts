import type { DocumentMessage, DocumentType, RunTier, SeasonMessage, Sport } from '@sluice/contracts';
import { lock, type Transaction } from '@sluice/platform/database';
import { type SourcingRun } from './sourcing-run.entity.js';

/** `held` is named by a game roster and waits for its own tier. The last three are closed. */
export type LedgerState = 'held' | 'requested' | 'parked' | 'processed' | 'unavailable' | 'failed';

/** One document in one run. */
export interface LedgerEntry {
  hash: string;
  runId: string;
  uri: string;
  documentType: DocumentType;
  parentId: string | null;
  tier: RunTier;
  isTierItem: boolean;
  state: LedgerState;
  /** Closed in an earlier pass of its tier, so it may be opened again. */
  isStale: boolean;
  /** The URIs that a parked document needs. */
  waitingFor: string[] | null;
  reason: string | null;
  /** How many rows it gave its main table, for verification to count against. */
  rowCount: number | null;
}

export const LEDGER_COLUMNS = `hash, run_id AS "runId", uri, document_type AS "documentType",
  parent_id AS "parentId", tier, is_tier_item AS "isTierItem", state, is_stale AS "isStale",
  waiting_for AS "waitingFor", reason, row_count AS "rowCount"`;

export const isOpen = ({ state }: Pick<LedgerEntry, 'state'>) =>
  ['held', 'requested', 'parked'].includes(state);

export function seasonMessageOf({ provider, sport, seasonYear }: SeasonMessage): SeasonMessage {
  return { provider, sport, seasonYear };
}

export function documentMessageOf(run: SourcingRun, entry: LedgerEntry): DocumentMessage {
  const { hash: id, parentId, uri, documentType, tier, isTierItem } = entry;
  return { ...seasonMessageOf(run), id, parentId, uri, documentType, tier, isTierItem };
}

/**
 * Guards a sport's ledgers, runs and tables. Parking and waking happen under it, so no wake-up is lost,
 * and so does completion, so it is announced once. Take it before the fetcher's lock.
 */
export async function lockSports(tx: Transaction, sports: Iterable<Sport>): Promise<void> {
  for (const sport of [...new Set(sports)].sort()) await lock(tx, `ledger ${sport}`);
}

/** Guards the fetcher's jobs and waiters, so a request never slips between a lookup and an answer. */
export function lockFetches(tx: Transaction): Promise<void> {
  return lock(tx, 'espn fetches');
}
