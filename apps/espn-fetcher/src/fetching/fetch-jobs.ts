import type { Sql, Transaction } from '@sluice/platform/database';
import { type Address, addressOf } from '@sluice/seasons/espn';

/** A killed replica's jobs return this long after its last renewal. */
export const LEASE_MS = 8000;

/** One address to fetch, for however many waiters. A collection's job goes on from `page`. */
export interface FetchJob {
  address: Address;
  seasonYear: number | null;
  page: number;
  passes: number;
  attempts: number;
  blocks: number;
  /** The run of its first waiter, for the log. */
  correlationId: string;
}

/** Leases the next jobs that someone still wants: a paused run and a disabled tier do not. */
export async function claimJobs(
  tx: Transaction,
  leaseId: string,
  limit: number,
  inHand: string[],
): Promise<FetchJob[]> {
  // The table's statistics are often stale, and a sort would read the whole queue for each claim.
  await tx.query('SET LOCAL enable_sort = off; SET LOCAL enable_seqscan = off');
  const rows = await tx.query<
    Omit<FetchJob, 'address'> & { uri: string; priority: number; position: number }
  >(
    `WITH next AS MATERIALIZED (
       SELECT job.hash, wanted.correlation_id FROM fetch_jobs job, LATERAL (
         SELECT waiter.correlation_id FROM fetch_waiters waiter
         WHERE waiter.hash = job.hash
           AND waiter.correlation_id NOT IN (SELECT id FROM sourcing_runs WHERE state = 'paused')
           AND (listing_of_tier IS NULL OR NOT EXISTS (
             SELECT FROM resource_index
             WHERE correlation_id = waiter.correlation_id AND tier = listing_of_tier AND NOT is_enabled))
         LIMIT 1) wanted
       WHERE due_at <= now() AND job.hash <> ALL($4)
       ORDER BY priority, position LIMIT $2 FOR UPDATE OF job SKIP LOCKED)
     UPDATE fetch_jobs SET lease_id = $1, due_at = now() + $3 * interval '1 ms' FROM next
     WHERE fetch_jobs.hash = next.hash
     RETURNING uri, season_year AS "seasonYear", next_page AS page, passes, attempts, blocks, priority, position,
               correlation_id AS "correlationId"`,
    [leaseId, limit, LEASE_MS, inHand],
  );
  return rows
    .sort((a, b) => a.priority - b.priority || a.position - b.position)
    .map(({ uri, ...job }) => ({ ...job, address: addressOf(uri)! }));
}

export async function renewLeases(sql: Sql, leaseId: string, hashes: string[]): Promise<void> {
  await sql.query(
    `UPDATE fetch_jobs SET due_at = now() + $3 * interval '1 ms' WHERE hash = ANY(ARRAY(
       SELECT hash FROM fetch_jobs WHERE hash = ANY($2) AND lease_id = $1 FOR UPDATE SKIP LOCKED))`,
    [leaseId, hashes, LEASE_MS],
  );
}

export type JobUpdate = Partial<Pick<FetchJob, 'page' | 'passes' | 'attempts' | 'blocks'>> & {
  delayMs?: number;
  goesToBack?: boolean;
};

/** Gives a job back, to be claimed again after `delayMs`. */
export async function releaseJob(tx: Transaction, job: FetchJob, update: JobUpdate): Promise<void> {
  const { page, passes, attempts, blocks, delayMs = 0, goesToBack = false } = { ...job, ...update };
  await tx.query(
    `UPDATE fetch_jobs SET lease_id = NULL, due_at = now() + $2 * interval '1 ms',
       next_page = $3, passes = $4, attempts = $5, blocks = $6 ${goesToBack ? ', position = DEFAULT, priority = 1' : ''}
     WHERE hash = $1`,
    [job.address.hash, delayMs, page, passes, attempts, blocks],
  );
}
