import { NewsEvents } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { randomUUID } from 'node:crypto';
import type { Dataset } from './dataset.entity.js';

/** Makes all of a dataset's sources due for the discovery service. */
export async function requestDiscovery(
  tx: Transaction,
  outbox: Outbox,
  dataset: Pick<Dataset, 'id' | 'slug'>,
) {
  const correlationId = randomUUID();
  const due = await tx.query(
    `UPDATE dataset_sources SET discovery_due_at = now(), discovery_attempts = 0, correlation_id = $2
     WHERE dataset_id = $1 AND is_discovered RETURNING source_id`,
    [dataset.id, correlationId],
  );
  await outbox.publish(tx, [
    message(NewsEvents.discoveryRequested, { dataset: dataset.slug }, { correlationId }),
  ]);
  return { correlationId, sources: due.length };
}

const RETRIABLE = {
  refusedAddress: `status = 'not_article' AND reason LIKE '%SLUICE_ALLOW_PRIVATE_HOSTS%'`,
  failed: `status = '403' OR (status = 'article' AND attempts > 0)`,
};

/** Queues links again that ended for a reason that may have passed, and returns how many. */
export async function retryLinks(
  tx: Transaction,
  outbox: Outbox,
  dataset: Dataset,
  causes: (keyof typeof RETRIABLE)[] = ['refusedAddress', 'failed'],
): Promise<number> {
  const [row] = await tx.query<{ count: number }>(
    `WITH retried AS (
       UPDATE candidate_links SET status = 'article', due_at = now(), attempts = 0
       WHERE (${causes.map((cause) => `(${RETRIABLE[cause]})`).join(' OR ')})
         AND id IN (SELECT candidate_link_id FROM dataset_links WHERE dataset_id = $1) RETURNING id)
     SELECT count(*) FROM retried`,
    [dataset.id],
  );
  const wakeUp = message(
    NewsEvents.extractionRequested,
    { dataset: dataset.slug },
    { correlationId: randomUUID() },
  );
  if (row!.count > 0) await outbox.publish(tx, [wakeUp]);
  return row!.count;
}
