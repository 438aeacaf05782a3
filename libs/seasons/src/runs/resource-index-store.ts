import type { Sql, Transaction } from '@sluice/platform/database';
import type { FindOptionsWhere } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { ResourceIndex } from './resource-index.entity.js';

export const NO_CHECKPOINT = { lastCompletedUtc: null, lastPageIndex: null, totalPageCount: null };

export async function insertIndex(sql: Sql, fields: Partial<ResourceIndex>): Promise<string> {
  const id = uuid();
  await sql.manager.insert(ResourceIndex, { ...fields, id });
  return id;
}

export async function changeIndexes(
  sql: Sql,
  where: FindOptionsWhere<ResourceIndex>,
  changes: Partial<ResourceIndex>,
) {
  await sql.manager.update(ResourceIndex, where, changes);
}

export async function deleteIndexes(sql: Sql, where: FindOptionsWhere<ResourceIndex>): Promise<void> {
  await sql.manager.delete(ResourceIndex, where);
}

export async function saveCheckpoint(
  tx: Transaction,
  id: string,
  lastPageIndex: number,
  totalPageCount: number,
) {
  await tx.manager.update(ResourceIndex, id, {
    lastPageIndex,
    totalPageCount,
    lastAccessedUtc: () => 'now()',
  });
}

export async function completeIndex(tx: Transaction, id: string): Promise<void> {
  await tx.manager.update(ResourceIndex, id, { isQueued: false, lastCompletedUtc: () => 'now()' });
}

/** The records that are started, enabled and short of work. One past its last page waits for all its items. */
export function indexesToAdvance(sql: Sql, lowWater: number, id?: string) {
  return sql.query<Pick<ResourceIndex, 'id'>>(
    `SELECT record.id FROM resource_index record
     JOIN sourcing_runs run ON run.id = record.correlation_id AND run.state = 'running', LATERAL (
       SELECT count(*) AS unanswered FROM (
         SELECT FROM fetch_waiters WHERE correlation_id = run.id AND item_of_tier = record.tier LIMIT $1 + 1) items) backlog
     WHERE is_queued AND is_enabled AND ($2::uuid IS NULL OR record.id = $2)
       AND unanswered <= CASE WHEN last_page_index >= total_page_count THEN 0 ELSE $1 END
     ORDER BY ordinal`,
    [lowWater, id],
  );
}

export async function deleteOldIndexes(sql: Sql, days: number): Promise<void> {
  await sql.query(
    `DELETE FROM resource_index record USING sourcing_runs run
     WHERE NOT is_recurring AND last_completed_utc < now() - $1::float8 * interval '1 day'
       AND run.id = record.correlation_id AND run.state = 'completed'`,
    [days],
  );
}
