// Writes outbox, inbox and message_log, which one statement often changes together. The inbox is no TableQueue:
// the bus says which rows to take, and they are held by the handler's transaction and not by a lease.
import type { Sql, Transaction } from '@sluice/platform/database';
import type { InboxMessage, LoggedMessage, OutboxMessage } from './messages.entity.js';
import type { Delivery } from './received-message.js';
import { queueNamed } from './topology.js';

const PRUNE_BATCH = 5000;
const MESSAGE_LOG_ROWS = 500_000;

export type StoredMessage = Pick<
  OutboxMessage,
  'messageId' | 'routingKey' | 'correlationId' | 'causationId' | 'body'
>;
export type DirectMessage = Omit<StoredMessage, 'causationId'>;

const STORED_COLUMNS = `message_id AS "messageId", routing_key AS "routingKey",
  correlation_id AS "correlationId", causation_id AS "causationId", body`;

export async function insertEvents(
  tx: Transaction,
  events: (StoredMessage & Pick<OutboxMessage, 'subject'>)[],
  deliveries: Pick<InboxMessage, 'messageId' | 'queue'>[],
): Promise<void> {
  // Bodies are parameters of their own: inside an array they would be escaped and parsed again.
  await tx.query(
    `WITH stored AS (
       INSERT INTO outbox (message_id, routing_key, correlation_id, causation_id, subject, body)
       SELECT * FROM unnest($1::uuid[], $2::text[], $3::uuid[], $4::uuid[], $5::text[],
                            ARRAY[${events.map((_, index) => `$${index + 8}::text`).join(',')}]))
     INSERT INTO inbox (message_id, queue, sent_at) SELECT *, now() FROM unnest($6::uuid[], $7::text[])`,
    [
      ...(['messageId', 'routingKey', 'correlationId', 'causationId', 'subject'] as const).map((key) =>
        events.map((event) => event[key]),
      ),
      deliveries.map(({ messageId }) => messageId),
      deliveries.map(({ queue }) => queue),
      ...events.map(({ body }) => body),
    ],
  );
}

export interface Timing {
  dueAt?: Date;
  delayMs?: number;
  attempts?: number;
}

export async function insertDirect(
  tx: Transaction,
  queue: string,
  sent: DirectMessage,
  { dueAt, delayMs = 0, attempts = 0 }: Timing,
): Promise<void> {
  await tx.query(
    `WITH stored AS (
       INSERT INTO outbox (message_id, routing_key, correlation_id, body, published_at)
       VALUES ($1, $2, $3, $4, now()) ON CONFLICT (message_id) DO NOTHING)
     INSERT INTO inbox (message_id, queue, due_at, attempts)
     VALUES ($1, $5, coalesce($6, now()) + $7 * interval '1 ms', $8)
     ON CONFLICT (message_id, queue)
     DO UPDATE SET due_at = excluded.due_at, attempts = excluded.attempts, sent_at = NULL`,
    [sent.messageId, sent.routingKey, sent.correlationId, sent.body, queue, dueAt, delayMs, attempts],
  );
}

export async function whatIsUnsent(sql: Sql): Promise<{ events: boolean; direct: boolean }> {
  const [unsent] = await sql.query<{ events: boolean; direct: boolean }>(
    `SELECT (SELECT min(position) FROM outbox WHERE published_at IS NULL) IS NOT NULL AS events,
            (SELECT min(due_at) FROM inbox WHERE sent_at IS NULL) IS NOT NULL AS direct`,
  );
  return unsent!;
}

export function claimUnpublished(tx: Transaction, limit: number): Promise<StoredMessage[]> {
  return tx.query<StoredMessage>(
    `WITH sent AS (
       UPDATE outbox SET published_at = now() WHERE message_id = ANY(ARRAY(
         SELECT message_id FROM outbox WHERE published_at IS NULL ORDER BY position LIMIT $1
         FOR UPDATE SKIP LOCKED))
       RETURNING *)
     SELECT ${STORED_COLUMNS} FROM sent ORDER BY position`,
    [limit],
  );
}

export function claimUnsent(tx: Transaction, limit: number) {
  return tx.query<StoredMessage & { queue: string; delayMs: number }>(
    `WITH sent AS (
       UPDATE inbox SET sent_at = now() WHERE (message_id, queue) IN (
         SELECT message_id, queue FROM inbox WHERE sent_at IS NULL ORDER BY due_at LIMIT $1
         FOR UPDATE SKIP LOCKED)
       RETURNING message_id, queue, due_at)
     SELECT ${STORED_COLUMNS}, queue, (extract(epoch FROM due_at - now()) * 1000)::float8 AS "delayMs"
     FROM sent JOIN outbox USING (message_id) ORDER BY due_at, message_id`,
    [limit],
  );
}

/** Has a queue's messages sent again if they have been due and sent for that long. Returns true if there were any. */
export async function markUnsent(sql: Sql, queue: string, olderThanMs: number): Promise<boolean> {
  const [marked] = await sql.query<{ count: number }>(
    `WITH marked AS (
       UPDATE inbox SET sent_at = NULL WHERE queue = $1 AND message_id IN (
         SELECT message_id FROM inbox JOIN outbox USING (message_id)
         WHERE queue = $1 AND sent_at IS NOT NULL AND published_at IS NOT NULL
           AND greatest(due_at, sent_at, published_at) < now() - $2 * interval '1 ms'
         FOR UPDATE OF inbox SKIP LOCKED)
       RETURNING 1)
     SELECT count(*) FROM marked`,
    [queue, olderThanMs],
  );
  return marked!.count > 0;
}

export function dueDeliveries(sql: Sql, queue: string, limit: number): Promise<Delivery[]> {
  return sql.query<Delivery>(
    `SELECT message_id AS "inboxId", routing_key AS "routingKey", body
     FROM (SELECT message_id, due_at FROM inbox WHERE queue = $1 AND due_at <= now()
           ORDER BY due_at, message_id LIMIT $2) due
     JOIN outbox USING (message_id) ORDER BY due_at, message_id`,
    [queue, limit],
  );
}

export function queuesWithDueMessages(sql: Sql, among: string[]) {
  return sql.query<{ name: string }>(
    `SELECT name FROM unnest($1::text[]) name,
     LATERAL (SELECT FROM inbox WHERE queue = name AND due_at <= now() LIMIT 1) due`,
    [among],
  );
}

/**
 * The server must be the one to end a statement that runs too long, before the client gives up on the connection.
 * That frees its locks, and tells a slow message from an outage.
 */
export async function limitStatementTime(tx: Transaction): Promise<void> {
  await tx.query(
    `SELECT set_config('statement_timeout', '40s', true) WHERE current_setting('statement_timeout') = '0'`,
  );
}

/** Removes the rows that are due. A timer that came early is handed back, to be sent on for the time left. */
export function claimDeliveries(tx: Transaction, queue: string, ids: string[]) {
  // `queue || ''` keeps the planner on the primary key when the table's statistics are stale.
  return tx.query<{ id: string; isDue: boolean }>(
    `WITH early AS (
       UPDATE inbox SET sent_at = NULL WHERE message_id = ANY($2) AND queue || '' = $1 AND due_at > now()
       RETURNING message_id),
     due AS (
       DELETE FROM inbox WHERE message_id = ANY($2) AND queue || '' = $1 AND due_at <= now()
       RETURNING message_id)
     SELECT message_id AS id, true AS "isDue" FROM due UNION ALL SELECT message_id, false FROM early`,
    [queue, ids],
  );
}

/** Removes the inbox row and returns the attempts made, or nothing if another replica has dealt with it. */
export async function spendAttempt(tx: Transaction, queue: string, id: string): Promise<number | undefined> {
  const [row] = await tx.query<Pick<InboxMessage, 'attempts'>>(
    'DELETE FROM inbox WHERE message_id = $1 AND queue = $2 RETURNING attempts + 1 AS attempts',
    [id, queue],
  );
  return row?.attempts;
}

/**
 * Removes a malformed message's inbox row, and returns false if an earlier delivery has done so. A damaged copy
 * must not use up the row of the sound message that it was made from.
 */
export async function dropMalformed(
  tx: Transaction,
  queue: string,
  { inboxId, body }: Delivery,
): Promise<boolean> {
  const [row] = await tx.query<{ isNew: boolean }>(
    `WITH same AS (SELECT message_id FROM outbox WHERE message_id = $1 AND convert_to(body, 'UTF8') = $3),
     dropped AS (DELETE FROM inbox WHERE message_id IN (TABLE same) AND queue = $2 RETURNING 1)
     SELECT EXISTS (TABLE dropped) OR NOT EXISTS (TABLE same) AS "isNew"`,
    [inboxId, queue, Buffer.from(body)],
  );
  return row!.isNew;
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
export function queueDepths(sql: Sql) {
  return sql.query<{ queue: string; depth: number }>(
    'SELECT queue, count(*) AS depth FROM inbox WHERE due_at <= now() GROUP BY queue ORDER BY queue',
  );
}

/** How many messages the store has ever had. */
export async function countPublished(sql: Sql): Promise<number> {
  const [outbox] = await sql.query<{ count: number }>(
    `SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence('outbox', 'position')), 0) AS count`,
  );
  return outbox!.count;
}

export async function countUnpublished(sql: Sql): Promise<number> {
  const [outbox] = await sql.query<{ count: number }>(
    'SELECT count(*) FROM outbox WHERE published_at IS NULL',
  );
  return outbox!.count;
}

/** How long the oldest message that the broker has yet to take has waited. */
export async function unsentForMs(sql: Sql): Promise<number> {
  const [oldest] = await sql.query<{ ms: number | null }>(
    `SELECT (extract(epoch FROM now() - least(
       (SELECT created_at FROM outbox WHERE published_at IS NULL ORDER BY position LIMIT 1),
       (SELECT min(due_at) FROM inbox WHERE sent_at IS NULL))) * 1000)::float8 AS ms`,
  );
  return oldest!.ms ?? 0;
}

const LOGGED_COLUMNS = `position, message_id AS "messageId", routing_key AS "routingKey",
  causation_id AS "causationId", subject, created_at AS "createdAt"`;
const LATEST_OF_RUN = 'WHERE correlation_id = $1 AND position < $2 ORDER BY position DESC LIMIT $3';

/** A run's messages, newest first, from before the position `before` if given. */
export function messagesOf(sql: Sql, correlationId: string, limit: number, before?: number) {
  return sql.query<Omit<LoggedMessage, 'correlationId'>>(
    `(SELECT ${LOGGED_COLUMNS} FROM outbox ${LATEST_OF_RUN}) UNION ALL
     (SELECT ${LOGGED_COLUMNS} FROM message_log ${LATEST_OF_RUN}) ORDER BY 1 DESC LIMIT $3`,
    [correlationId, before ?? Number.MAX_SAFE_INTEGER, limit],
  );
}

/** Moves settled messages from the outbox to the log, without their bodies. Returns true if more wait. */
export async function pruneMessages(
  sql: Sql,
  { mustBePublished }: { mustBePublished: boolean },
): Promise<boolean> {
  for (const name of await queuesWithBacklog(sql)) {
    const seconds = queueNamed(name)?.definition.expiresAfterSeconds;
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

/** Deletes a correlation's timers and retries that are not yet due. */
export async function cancelDelayedMessages(tx: Transaction, correlationId: string): Promise<void> {
  await tx.query(
    'DELETE FROM inbox USING outbox WHERE inbox.message_id = outbox.message_id AND correlation_id = $1 AND due_at > now()',
    [correlationId],
  );
}
