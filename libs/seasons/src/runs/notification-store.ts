import { SeasonQueues } from '@sluice/contracts';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { TableQueue } from '@sluice/platform/work';
import { Notification, type SeasonNews } from './notification.entity.js';

export const NOTIFICATION_QUEUE = new TableQueue(Notification, {
  key: ['messageId', 'channel'],
  dueAt: 'dueAt',
  attempts: 'attempts',
  leaseMs: 60_000,
  retry: { maxAttempts: 12, backoff: { baseMs: 2000, maxMs: 3_600_000 } },
  givenUp: { state: 'failed' },
});

/** A replayed dead letter has the same message id, so only the channels that failed send again. */
export async function queueNotifications(
  tx: Transaction,
  channels: string[],
  routingKey: string,
  news: SeasonNews,
) {
  await tx.query(
    `INSERT INTO notifications (message_id, channel, correlation_id, routing_key, message)
     SELECT $1, unnest($2::text[]), $3, $4, $5
     ON CONFLICT (message_id, channel) DO UPDATE SET state = 'pending', attempts = 0, due_at = now()
     WHERE notifications.state = 'failed'`,
    [news.messageId, channels, news.correlationId, routingKey, storableJson(news)],
  );
}

export function claimNotifications(sql: Sql, channels: string[]): Promise<Notification[]> {
  return NOTIFICATION_QUEUE.claim(sql, {
    limit: 10,
    where: `state = 'pending' AND channel = ANY($1)`,
    values: [channels],
  });
}

export async function hasUnsentNotifications(sql: Sql): Promise<boolean> {
  const unsent = await sql.query(
    `SELECT FROM inbox WHERE queue = $1 UNION ALL SELECT FROM notifications WHERE state = 'pending'`,
    [SeasonQueues.notifications.name],
  );
  return unsent.length > 0;
}

export async function deleteOldNotifications(sql: Sql, days: number): Promise<void> {
  await sql.query(
    `DELETE FROM notifications WHERE state = 'sent' AND due_at < now() - $1::float8 * interval '1 day'`,
    [days],
  );
}
