import type { DocumentType, RunTier, Sport, TierCompleted } from '@sluice/contracts';
import { columnsOf, type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { In } from 'typeorm';
import { isOpen, type LedgerState } from './ledger-lifecycle.js';
import { LedgerEntry } from './ledger.entity.js';
import { deleteListingFailures, deleteTierItems } from './listing-store.js';
import type { SourcingRun } from './sourcing-run.entity.js';
import type { TierProgress } from './tier-progress.entity.js';
import type { TierKey } from './tier-store.js';

/*
 * The ledger has an entry for each run and document. A document's children are opened in the transaction that
 * closes it, so while work remains some entry is open. An entry is opened once a pass, so cycles of links end.
 * Every write is made under the sport's lock.
 */

export type EntryKey = Pick<LedgerEntry, 'runId' | 'hash'>;

const COLUMNS = columnsOf(LedgerEntry);

// Asking for the least of an indexed column reads one entry, where EXISTS may be planned as a scan.
const hasEntry = (state: LedgerState) =>
  `(SELECT min(is_tier_item::text) FROM (SELECT is_tier_item FROM ledger
    WHERE run_id = $1 AND tier = t.tier AND state = '${state}' ORDER BY is_tier_item LIMIT 1) one) IS NOT NULL`;
const IS_BUSY = `${hasEntry('requested')} OR ${hasEntry('parked')}`;
const HAS_HELD = hasEntry('held');

export function findEntries(sql: Sql, keys: EntryKey[]): Promise<LedgerEntry[]> {
  // Looking each key up by itself keeps the planner off the index of the whole run.
  return sql.query<LedgerEntry>(
    `SELECT entry.* FROM unnest($1::text[], $2::text[]) AS wanted (id, run), LATERAL (
       SELECT ${COLUMNS} FROM ledger WHERE hash = wanted.id AND run_id::text = wanted.run LIMIT 1) entry`,
    [keys.map(({ hash }) => hash), keys.map(({ runId }) => runId)],
  );
}

/** A run's entries: all of them, or those in the given states. */
export function entriesOfRun(sql: Sql, runId: string, states?: LedgerState[]): Promise<LedgerEntry[]> {
  return sql.query<LedgerEntry>(
    `SELECT ${COLUMNS} FROM ledger WHERE run_id = $1 AND ($2::text[] IS NULL OR state = ANY($2)) ORDER BY uri`,
    [runId, states],
  );
}

export function entriesOfType(sql: Sql, runId: string, documentType: DocumentType): Promise<LedgerEntry[]> {
  return sql.manager.find(LedgerEntry, { where: { runId, documentType }, order: { uri: 'ASC' } });
}

/** Each document that the runs have received, once, in the order in which they reached the tables. */
export function receivedEntries(sql: Sql, runIds: string[], types?: DocumentType[]): Promise<LedgerEntry[]> {
  return sql.query<LedgerEntry>(
    `SELECT ${COLUMNS} FROM (
       SELECT DISTINCT ON (hash) * FROM ledger
       WHERE run_id = ANY($1) AND state IN ('processed', 'parked') AND ($2::text[] IS NULL OR document_type = ANY($2))
       ORDER BY hash, closed_at) ledger
     ORDER BY closed_at, length(uri), uri`,
    [runIds, types],
  );
}

/** The parked entries, of any run, that wait for one of these URIs. */
export function entriesParkedOn(sql: Sql, uris: string[]): Promise<EntryKey[]> {
  return sql.query<EntryKey>(
    `SELECT run_id AS "runId", hash FROM ledger WHERE state = 'parked' AND waiting_for && $1`,
    [uris],
  );
}

/** Those of the hashes that some run has put in the tables. */
export async function processedAnywhere(sql: Sql, hashes: string[]): Promise<Set<string>> {
  const where = { hash: In(hashes), state: 'processed' } as const;
  const entries = hashes.length > 0 ? await sql.manager.findBy(LedgerEntry, where) : [];
  return new Set(entries.map(({ hash }) => hash));
}

/** The caller has checked each move against the lifecycle. */
export async function saveEntries(tx: Transaction, entries: LedgerEntry[]): Promise<void> {
  await tx.query(
    `INSERT INTO ledger (hash, run_id, uri, document_type, parent_id, tier, is_tier_item, state, is_stale, waiting_for,
                         cause, reason, row_count, closed_at)
     SELECT hash, "runId", uri, "documentType", "parentId", tier, "isTierItem", state, "isStale", "waitingFor",
            cause, reason, "rowCount", CASE WHEN NOT "isOpen" THEN clock_timestamp() END
     FROM json_to_recordset($1) AS entry (
       hash text, "runId" uuid, uri text, "documentType" text, "parentId" text, tier text, "isTierItem" boolean, state text,
       "isStale" boolean, "waitingFor" text[], cause text, reason text, "rowCount" integer, "isOpen" boolean)
     ON CONFLICT (hash, run_id) DO UPDATE SET
       tier = excluded.tier, is_tier_item = excluded.is_tier_item, state = excluded.state, is_stale = excluded.is_stale,
       waiting_for = excluded.waiting_for, cause = excluded.cause, reason = excluded.reason,
       row_count = excluded.row_count, closed_at = excluded.closed_at`,
    [storableJson(entries.map((entry) => ({ ...entry, isOpen: isOpen(entry) })))],
  );
}

/** Every state may move to `requested`. */
export async function reopenEntries(tx: Transaction, runId: string, hashes: string[]): Promise<void> {
  await tx.query(
    `UPDATE ledger SET state = 'requested', cause = NULL, reason = NULL, waiting_for = NULL, closed_at = NULL, is_stale = false
     WHERE run_id = $1 AND hash = ANY($2)`,
    [runId, hashes],
  );
}

export function releaseHeld(tx: Transaction, { runId, tier }: TierKey): Promise<LedgerEntry[]> {
  return tx.query<LedgerEntry>(
    `UPDATE ledger SET state = 'requested' WHERE run_id = $1 AND tier = $2 AND state = 'held' RETURNING ${COLUMNS}`,
    [runId, tier],
  );
}

/** Lets the tier's next pass open its closed entries again. */
export async function markEntriesStale(
  tx: Transaction,
  key: TierKey & { documentType?: DocumentType },
): Promise<void> {
  const isStale = () => `state IN ('processed', 'unavailable', 'failed')`;
  await tx.manager.update(LedgerEntry, key, { isTierItem: false, isStale });
}

export function tierBacklogs(sql: Sql, runId: string) {
  return sql.query<
    Pick<TierProgress, 'tier' | 'state' | 'itemCount'> & { isBusy: boolean; hasHeld: boolean }
  >(
    `SELECT tier, state, item_count AS "itemCount", ${IS_BUSY} AS "isBusy", ${HAS_HELD} AS "hasHeld"
     FROM run_tiers t WHERE run_id = $1`,
    [runId],
  );
}

export function countArrivedItems(sql: Sql, key: TierKey): Promise<number> {
  return sql.manager.countBy(LedgerEntry, { ...key, isTierItem: true });
}

/** The totals of a run, or of one of its tiers. */
export async function ledgerTotals(sql: Sql, runId: string, tier?: RunTier) {
  const [totals] = await sql.query<Pick<TierCompleted, 'documentsProcessed' | 'documentsFailed' | 'hasGaps'>>(
    `SELECT count(*) FILTER (WHERE state = 'processed') AS "documentsProcessed",
            count(*) FILTER (WHERE state = 'failed') AS "documentsFailed",
            coalesce(bool_or(state = 'failed'), false)
              OR EXISTS (SELECT FROM listing_failures WHERE run_id = $1 AND ($2::text IS NULL OR tier = $2)) AS "hasGaps"
     FROM ledger WHERE run_id = $1 AND ($2::text IS NULL OR tier = $2)`,
    [runId, tier],
  );
  return totals!;
}

/** Gives a run, as stale, what other runs have processed and it has not. */
export async function inheritEntries(tx: Transaction, runId: string, fromRunIds: string[]): Promise<void> {
  await tx.query(
    `INSERT INTO ledger (hash, run_id, uri, document_type, parent_id, tier, is_tier_item, state, is_stale, cause, reason, row_count, closed_at)
     SELECT hash, $1, uri, document_type, parent_id, tier, false, state, true, cause, reason, row_count, closed_at
     FROM ledger WHERE run_id = ANY($2) AND state = 'processed' ON CONFLICT DO NOTHING`,
    [runId, fromRunIds],
  );
}

/** Drops the runs' entries, and what their tiers listed. */
export async function forgetRuns(tx: Transaction, runIds: string[]): Promise<void> {
  const runId = In(runIds);
  await tx.manager.delete(LedgerEntry, { runId });
  await deleteTierItems(tx, { runId });
  await deleteListingFailures(tx, { runId });
}

/**
 * The documents of a type that any run names, in any state: one that was requested again still has its rows.
 * `years` are the seasons that want it, with null for a run that takes any.
 */
export function entriesToRebuild(sql: Sql, sport: Sport, type: DocumentType) {
  return sql.query<Pick<LedgerEntry, 'uri'> & { years: (number | null)[] }>(
    `SELECT ledger.uri, array_agg(DISTINCT CASE WHEN kind <> 'document' THEN season_year END) AS years
     FROM ledger JOIN sourcing_runs run ON run.id = run_id
     WHERE sport = $1 AND document_type = $2 AND cause IS DISTINCT FROM 'other_season' GROUP BY 1 ORDER BY 1`,
    [sport, type],
  );
}

/** Why an API refused the run's documents, if one did. */
export async function refusalOf(sql: Sql, runId: string): Promise<string | null> {
  return (
    (await sql.manager.findOneBy(LedgerEntry, { runId, state: 'failed', cause: 'refused' }))?.reason ?? null
  );
}

/** The summaries that other runs have read of the games that this run has read from the core API. */
export function summariesOfSameGames(sql: Sql, { id, sport }: SourcingRun) {
  return sql.query<Pick<LedgerEntry, 'uri'>>(
    `SELECT DISTINCT ledger.uri FROM ledger JOIN sourcing_runs run ON run.id = run_id
     WHERE run_id <> $1 AND sport = $2 AND document_type = 'EventSummary' AND ledger.state = 'processed' AND cause IS NULL
       AND substring(ledger.uri from '[0-9]+$') IN (
         SELECT substring(uri from '[0-9]+$') FROM ledger WHERE run_id = $1 AND document_type = 'Event')`,
    [id, sport],
  );
}

/** A newer parser may find another number of rows in the same document. */
export async function correctRowCounts(tx: Transaction, counts: Map<string, number | null>): Promise<void> {
  await tx.query(
    `UPDATE ledger SET row_count = given.count FROM unnest($1::text[], $2::integer[]) AS given (hash, count)
     WHERE ledger.hash = ANY($1) AND ledger.hash = given.hash AND state = 'processed' AND row_count <> given.count`,
    [[...counts.keys()], [...counts.values()]],
  );
}
