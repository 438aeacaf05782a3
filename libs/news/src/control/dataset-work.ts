import { type LinkCause, NewsEvents, type RetryQuery } from '@sluice/contracts';
import { type Dataset, findDataset, makeOutletsDue, membersOf, outletKey } from '@sluice/news/datasets';
import { requeueLinks } from '@sluice/news/links';
import type { DatasetOutlet } from '@sluice/news/outlets';
import { hostOfOutlet } from '@sluice/news/urls';
import type { Database, Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { endOutagePauses } from '@sluice/platform/pacing';
import { randomUUID } from 'node:crypto';

/** The causes that may have passed by themselves. */
const PASSING_CAUSES = ['refused_address', 'forbidden', 'failed', 'outage', 'http_error'] as const;

/** Makes a dataset's outlets, or one of them, due for the discovery service. */
export async function requestDiscovery(
  tx: Transaction,
  outbox: Outbox,
  dataset: Pick<Dataset, 'id' | 'slug'>,
  source?: string,
  backfill?: DatasetOutlet['backfill'],
) {
  const correlationId = randomUUID();
  const sources = await makeOutletsDue(tx, dataset.id, correlationId, source, backfill);
  await outbox.publish(tx, [
    message(NewsEvents.discoveryRequested, { dataset: dataset.slug }, { correlationId }),
  ]);
  return { correlationId, sources };
}

/** Queues links again, and returns how many. A pause for an outage ends; one that the host asked for stands. */
export async function retryLinks(
  tx: Transaction,
  outbox: Outbox,
  dataset: Dataset,
  { source, causes = PASSING_CAUSES }: { source?: string; causes?: readonly LinkCause[] } = {},
): Promise<number> {
  const hosts = await requeueLinks(tx, { datasetId: dataset.id, source }, causes);
  if (causes.includes('outage')) {
    const listed = source ? [source] : (await membersOf(tx, dataset.id)).map(({ host }) => host);
    await endOutagePauses(tx, [...hosts.map(({ host }) => host), ...listed.map(hostOfOutlet)]);
  }
  const wakeUp = message(
    NewsEvents.extractionRequested,
    { dataset: dataset.slug },
    { correlationId: randomUUID() },
  );
  if (hosts.length > 0) await outbox.publish(tx, [wakeUp]);
  return hosts.reduce((sum, { count }) => sum + count, 0);
}

export function retryDataset(
  database: Database,
  outbox: Outbox,
  slug: string,
  query: RetryQuery,
): Promise<number> {
  return database.transaction(
    async (tx) => {
      const dataset = await findDataset(tx, slug);
      return retryLinks(tx, outbox, dataset, {
        source: await outletKey(tx, dataset, query.source),
        causes: query.cause,
      });
    },
    { isLong: true },
  );
}
