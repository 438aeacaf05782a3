import { ALL_QUEUES } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';

const PRUNE_BATCH = 5000;
const MESSAGE_LOG_ROWS = 500_000;

export interface LoggedMessage {
  position: number;
  messageId: string;
  routingKey: string;
  causationId: string | null;
  subject: string | null;
  createdAt: Date;
}

/** The names of the queues that have inbox rows. It steps through the index, whatever their number. */
export async function queuesWithBacklog(sql: Sql): Promise<string[]> {
  const rows = await sql.query<{ name: string }>(`
    WITH RECURSIVE names (name) AS (
      SELECT min(queue) FROM inbox
      UNION ALL SELECT (SELECT min(queue) FROM inbox WHERE queue > name) FROM names WHERE name IS NOT NULL)
    SELECT name FROM names WHERE name IS NOT NULL`);
  return rows.map(({ name }) => name);
}

/** How many due messages each queue has yet to handle. */
export function queueDepths(sql: Sql): Promise<{ queue: string; depth: number }[]> {
  return sql.query(
    'SELECT queue, count(*) AS depth FROM inbox WHERE due_at <= now() GROUP BY queue ORDER BY queue',
  );
}

/** A run's messages, newest first, from before the position `before` if given. */
export function messagesOf(sql: Sql, correlationId: string, limit: number, before?: number) {
  const from = (table: string) => `(
    SELECT position, message_id AS "messageId", routing_key AS "routingKey", causation_id AS "causationId",
           subject, created_at AS "createdAt"
    FROM ${table} WHERE correlation_id = $1 AND position < $2 ORDER BY position DESC LIMIT $3)`;
  return sql.query<LoggedMessage>(
    `${from('outbox')} UNION ALL ${from('message_log')} ORDER BY 1 DESC LIMIT $3`,
    [correlationId, before ?? Number.MAX_SAFE_INTEGER, limit],
  );
}

/** Moves settled messages from the outbox to the log, without their bodies. Returns true if more wait. */
export async function pruneMessages(
  sql: Sql,
  { mustBePublished }: { mustBePublished: boolean },
): Promise<boolean> {
  for (const name of await queuesWithBacklog(sql)) {
    const seconds = ALL_QUEUES.find((queue) => `${name}.`.startsWith(`${queue.name}.`))?.expiresAfterSeconds;
    if (!seconds) continue;
    await sql.query(`DELETE FROM inbox WHERE queue = $1 AND due_at < now() - $2 * interval '1 s'`, [
      name,
      seconds,
    ]);
  }
  const [moved] = await sql.query<{ count: number; latest: number | null }>(
    `WITH settled AS (
       DELETE FROM outbox WHERE message_id = ANY(ARRAY(
         SELECT message_id FROM outbox
         WHERE (published_at IS NOT NULL OR NOT $1)
           AND NOT EXISTS (SELECT FROM inbox WHERE inbox.message_id = outbox.message_id OFFSET 0)
         LIMIT $2 FOR UPDATE SKIP LOCKED))
       RETURNING position, message_id, routing_key, correlation_id, causation_id, subject, created_at),
     logged AS (INSERT INTO message_log SELECT * FROM settled ON CONFLICT DO NOTHING)
     SELECT count(*), max(position) AS latest FROM settled`,
    [mustBePublished, PRUNE_BATCH],
  );
  if (!moved?.latest) return false;
  await sql.query('DELETE FROM message_log WHERE position <= $1', [moved.latest - MESSAGE_LOG_ROWS]);
  return moved.count === PRUNE_BATCH;
}
