import { SeasonQueues } from '@sluice/contracts';
import type { Sql, Transaction } from '@sluice/platform/database';

/** Deletes a run's dead letters, and its timers that are not yet due. */
export async function withdrawMessages(tx: Transaction, correlationId: string): Promise<void> {
  await tx.query('DELETE FROM dead_letters WHERE correlation_id = $1', [correlationId]);
  await tx.query(
    'DELETE FROM inbox USING outbox WHERE inbox.message_id = outbox.message_id AND correlation_id = $1 AND due_at > now()',
    [correlationId],
  );
}

/** Deletes the dead letters of documents that are requested anew. */
export async function deleteLettersAbout(
  tx: Transaction,
  correlationId: string,
  uris: string[],
): Promise<void> {
  await tx.query(
    'DELETE FROM dead_letters WHERE correlation_id = $1 AND queue = ANY($2) AND subject = ANY($3)',
    [correlationId, [SeasonQueues.documentsToFetch.name, SeasonQueues.documentsToProduce.name], uris],
  );
}

export async function hasUnpublishedMessages(sql: Sql): Promise<boolean> {
  return (await sql.query('SELECT FROM outbox WHERE published_at IS NULL LIMIT 1')).length > 0;
}
