import type { Sql } from '@sluice/platform/database';
import type { RunCounts, Tally } from './run-counts.js';

/**
 * True while a message, a fetch or a tier of the run is on its way. Each handover between them is one
 * transaction, so this single statement cannot miss work that is in between.
 */
export async function hasWorkInFlight(sql: Sql, runId: string): Promise<boolean> {
  const [work] = await sql.query<{ exists: boolean }>(
    `SELECT EXISTS (SELECT FROM fetch_waiters WHERE correlation_id = $1 AND request IS NOT NULL)
         OR EXISTS (SELECT FROM resource_index WHERE correlation_id = $1 AND is_queued AND is_enabled)
         OR EXISTS (SELECT FROM inbox JOIN outbox USING (message_id)
                    WHERE correlation_id = $1 AND routing_key NOT LIKE 'tier.due.%') AS exists`,
    [runId],
  );
  return work!.exists;
}

export const RATE_WINDOW_SECONDS = 60;

export async function countRun(sql: Sql, runId: string): Promise<RunCounts> {
  const tallies = await sql.query<Tally>(
    `SELECT tier, state, document_type AS "documentType", count(*), count(*) FILTER (WHERE is_tier_item) AS items,
            count(*) FILTER (WHERE closed_at > now() - $2 * interval '1 s') AS recent
     FROM ledger WHERE run_id = $1 GROUP BY 1, 2, 3`,
    [runId, RATE_WINDOW_SECONDS],
  );
  const listings = await sql.query<RunCounts['listings'][number]>(
    `SELECT tier, coalesce(item_count, (SELECT count(*) FROM tier_items i WHERE i.run_id = $1 AND i.tier = t.tier)) AS listed,
            EXISTS (SELECT FROM listing_failures f WHERE f.run_id = $1 AND f.tier = t.tier) AS "hasFailed"
     FROM run_tiers t WHERE run_id = $1`,
    [runId],
  );
  return { tallies, listings };
}

/** What a run's parked documents wait for, most wanted first. */
export function awaitedUris(sql: Sql, runId: string, limit: number) {
  return sql.query<{ uri: string; waiters: number }>(
    `SELECT needed AS uri, count(*) AS waiters FROM ledger, unnest(waiting_for) needed
     WHERE run_id = $1 AND state = 'parked' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT $2`,
    [runId, limit],
  );
}
