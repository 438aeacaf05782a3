import type { RunTier } from '@sluice/contracts';
import { columnsOf, lock, type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { API_RULES } from '@sluice/platform/retries';
import { TableQueue } from '@sluice/platform/work';
import { type Address, type Api, URI_PREFIXES } from '@sluice/seasons/espn';
import { FetchJob, FetchWaiter, type PendingRequest } from './fetch-job.entity.js';

/** A killed replica's jobs return this long after its last renewal. */
export const FETCH_LEASE_MS = 8000;

/** `ESPN_MAX_ATTEMPTS` and `ESPN_RETRY_BASE_SECONDS` replace the retry policy at each failure. */
export const FETCH_QUEUE = new TableQueue(FetchJob, {
  key: ['hash'],
  dueAt: 'dueAt',
  attempts: 'attempts',
  leaseId: 'leaseId',
  leaseMs: FETCH_LEASE_MS,
  orderBy: 'priority, position',
  retry: { maxAttempts: API_RULES.failure.attempts, backoff: { baseMs: 1000, maxMs: 300_000 } },
  givenUp: {},
});

/**
 * The lowest goes first. Someone waits at a terminal for a single document, and a whole tier for a listing.
 * The calendar and the summaries make the tables useful within minutes, while the rest takes hours.
 */
export const PRIORITY = { urgent: 0, early: 1, usual: 2 };

export interface NewWaiter {
  address: Address;
  seasonYear: number | null;
  correlationId: string;
  priority: number;
  request?: PendingRequest;
  listingOfTier?: RunTier;
}

/** Guards the fetcher's jobs and waiters, so a request never slips between a lookup and an answer. */
export function lockFetches(tx: Transaction): Promise<void> {
  return lock(tx, 'espn fetches');
}

/** Has the waiters share one job for each address. */
export async function addWaiters(tx: Transaction, waiters: NewWaiter[]): Promise<void> {
  const rows = waiters.map(({ address, request, ...waiter }) => ({
    hash: address.hash,
    uri: address.uri,
    season_year: address.seasonYear ?? waiter.seasonYear,
    priority: waiter.priority,
    correlation_id: waiter.correlationId,
    item_of_tier: request?.document.isTierItem ? request.document.tier : null,
    listing_of_tier: waiter.listingOfTier,
    request,
  }));
  const jobs = new Map<string, (typeof rows)[number]>();
  for (const row of rows.toSorted((a, b) => a.priority - b.priority))
    if (!jobs.has(row.hash)) jobs.set(row.hash, row);
  await tx.query(
    `WITH queued AS (
       INSERT INTO fetch_jobs (hash, uri, season_year, priority)
       SELECT hash, uri, season_year, priority FROM json_populate_recordset(NULL::fetch_jobs, $1)
       ON CONFLICT (hash) DO UPDATE SET priority = excluded.priority WHERE excluded.priority < fetch_jobs.priority)
     INSERT INTO fetch_waiters (hash, correlation_id, item_of_tier, listing_of_tier, request)
     SELECT hash, correlation_id, item_of_tier, listing_of_tier, request
     FROM json_populate_recordset(NULL::fetch_waiters, $2)`,
    [storableJson([...jobs.values()].map((job) => ({ ...job, request: undefined }))), storableJson(rows)],
  );
}

export async function hasFetchJobs(sql: Sql): Promise<boolean> {
  const [queue] = await sql.query<{ hasJobs: boolean }>(
    'SELECT (SELECT min(hash) FROM fetch_jobs) IS NOT NULL AS "hasJobs"',
  );
  return queue!.hasJobs;
}

// A paused run and a disabled tier want nothing. As a scalar, it is looked up job by job and never joined.
const WANTING_RUN = `(
  SELECT waiter.correlation_id FROM fetch_waiters waiter
  WHERE waiter.hash = fetch_jobs.hash
    AND waiter.correlation_id NOT IN (SELECT id FROM sourcing_runs WHERE state = 'paused')
    AND (listing_of_tier IS NULL OR NOT EXISTS (
      SELECT FROM resource_index
      WHERE correlation_id = waiter.correlation_id AND tier = listing_of_tier AND NOT is_enabled))
  LIMIT 1)`;

/** Leases the next jobs that someone still wants, in their order. */
export async function claimFetchJobs(
  tx: Transaction,
  leaseId: string,
  { limit, except, apis }: { limit: number; except: string[]; apis: Api[] },
) {
  // The table's statistics are often stale, and a sort would read the whole queue for each claim.
  await tx.query('SET LOCAL enable_sort = off; SET LOCAL enable_seqscan = off');
  const where = `uri LIKE ANY($2) AND hash <> ALL($1) AND ${WANTING_RUN} IS NOT NULL`;
  const jobs = await FETCH_QUEUE.claim(tx, {
    limit,
    where,
    values: [except, apis.map((api) => `${URI_PREFIXES[api]}%`)],
    leaseId,
  });
  return jobs.sort((a, b) => a.priority - b.priority || a.position - b.position);
}

/** Locks those of the jobs that this holder still leases, and returns their hashes. */
export async function lockLeasedJobs(
  tx: Transaction,
  leaseId: string,
  hashes: string[],
): Promise<Set<string>> {
  const leased = await tx.query<Pick<FetchJob, 'hash'>>(
    'SELECT hash FROM fetch_jobs WHERE hash = ANY($1) AND lease_id = $2 FOR UPDATE',
    [hashes, leaseId],
  );
  return new Set(leased.map(({ hash }) => hash));
}

export async function sendJobToBack(tx: Transaction, hash: string): Promise<void> {
  await tx.query('UPDATE fetch_jobs SET position = DEFAULT, priority = $2 WHERE hash = $1', [
    hash,
    PRIORITY.usual,
  ]);
}

/** Deletes the jobs, and returns who waited for them. */
export function endFetchJobs(tx: Transaction, hashes: string[]): Promise<FetchWaiter[]> {
  return tx.query<FetchWaiter>(
    `WITH ended AS (DELETE FROM fetch_jobs WHERE hash = ANY($1))
     DELETE FROM fetch_waiters WHERE hash = ANY($1) RETURNING ${columnsOf(FetchWaiter)}`,
    [hashes],
  );
}

/** Withdraws a run's waiters, and the jobs that nobody else waits for. */
export async function withdrawFetches(tx: Transaction, correlationId: string): Promise<void> {
  await tx.manager.delete(FetchWaiter, { correlationId });
  await tx.query(
    'DELETE FROM fetch_jobs WHERE NOT EXISTS (SELECT FROM fetch_waiters WHERE hash = fetch_jobs.hash)',
  );
}

/** The failures that showed an outage were not their jobs' fault. */
export async function refundAttempts(tx: Transaction): Promise<void> {
  await tx.query('UPDATE fetch_jobs SET attempts = 0 WHERE attempts > 0');
}
