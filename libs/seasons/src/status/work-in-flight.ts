import type { Sql } from '@sluice/platform/database';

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
