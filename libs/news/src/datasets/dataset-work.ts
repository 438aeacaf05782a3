import { type LinkCause, NewsEvents, type RetryQuery } from '@sluice/contracts';
import { hostOfSource, parseTypedUrl, sourceKeysOf } from '@sluice/news/links';
import type { Database, Sql, Transaction } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { message, type Outbox } from '@sluice/platform/messaging';
import { endOutagePauses } from '@sluice/platform/pacing';
import { randomUUID } from 'node:crypto';
import { makeSourcesDue, type Member, membersOf } from './dataset-source-store.js';
import { findDataset } from './dataset-store.js';
import type { Dataset } from './dataset.entity.js';
import type { DatasetSource } from './source.entity.js';
import { requeueLinks } from './link-store.js';

const MAX_SUGGESTIONS = 8;

/** The causes that may have passed by themselves. */
const PASSING_CAUSES = ['refused_address', 'forbidden', 'failed', 'outage', 'http_error'] as const;

/** A dataset's source, by its key, its name or any address on it. */
export async function findMember(sql: Sql, dataset: Dataset, text: string): Promise<Member> {
  const members = await membersOf(sql, dataset.id);
  const wanted = text.trim().toLowerCase();
  const url = parseTypedUrl(text);
  const byAddress = (url ? sourceKeysOf(url) : [])
    .flatMap((key) => members.filter(({ host }) => host === key))
    .at(-1);
  const named = members.filter(({ name }) => name?.toLowerCase() === wanted);
  const found = members.find(({ host }) => host === wanted) ?? (named.length === 1 ? named[0] : byAddress);
  if (found) return found;
  const alike = members.filter(({ host, name }) => `${host} ${name}`.toLowerCase().includes(wanted));
  const shown = (alike.length > 0 ? alike : members).slice(0, MAX_SUGGESTIONS).map(({ host }) => host);
  const problem = named.length > 1 ? 'several outlets named' : 'no outlet';
  throw new NotFoundError(
    `${dataset.slug} has ${problem} "${text.slice(0, 100)}". Its outlets include: ${shown.join(', ') || 'none'}.`,
  );
}

/** The key of the source that a `--source` flag or a `source` parameter names, if one was given. */
export async function sourceKey(sql: Sql, dataset: Dataset, text?: string): Promise<string | undefined> {
  return text === undefined ? undefined : (await findMember(sql, dataset, text)).host;
}

/** Makes a dataset's sources, or one of them, due for the discovery service. */
export async function requestDiscovery(
  tx: Transaction,
  outbox: Outbox,
  dataset: Pick<Dataset, 'id' | 'slug'>,
  source?: string,
  backfill?: DatasetSource['backfill'],
) {
  const correlationId = randomUUID();
  const sources = await makeSourcesDue(tx, dataset.id, correlationId, source, backfill);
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
    await endOutagePauses(tx, [...hosts.map(({ host }) => host), ...listed.map(hostOfSource)]);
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
        source: await sourceKey(tx, dataset, query.source),
        causes: query.cause,
      });
    },
    { isLong: true },
  );
}
