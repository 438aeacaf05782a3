import { registerHosts } from '@sluice/platform/pacing';
import { NewsEvents } from '@sluice/contracts';
import { siteHost, urlKey } from '@sluice/news/links';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { type Dataset } from './dataset.entity.js';

export const LINKS_PER_TRANSACTION = 2000;

export interface NewLink {
  /** Normalised. */
  url: string;
  /** The host of the source that listed it. */
  source: string;
  title?: string | null;
  publishedAt?: Date | null;
}

/** Call it when links join a dataset or move to another host: workers look for links only on these hosts. */
export async function noteHostsOfLinks(tx: Transaction, linkIds: number[]): Promise<void> {
  await tx.query(
    `INSERT INTO dataset_hosts (host, dataset_id)
     SELECT DISTINCT (SELECT fetch_host FROM candidate_links WHERE id = link_id), dataset_id
     FROM unnest($1::bigint[]) link_id,
       LATERAL (SELECT dataset_id FROM dataset_links WHERE candidate_link_id = link_id OFFSET 0) member
     ORDER BY 1, 2 ON CONFLICT DO NOTHING`,
    [linkIds],
  );
}

// The lateral lookups keep to the indexes, whatever the statistics say of a table that grows fast.
const knownLink = (key: string) => `LATERAL (
  (SELECT id, duplicate_of FROM candidate_links WHERE url_key = ${key})
  UNION ALL (SELECT id, duplicate_of FROM candidate_links WHERE redirect_key = ${key}) LIMIT 1) known`;

/**
 * Adds links to a dataset, and returns how many are new to it. A link that another dataset has, or that a
 * redirect has already reached, is shared and not stored again.
 */
export async function addLinks(
  tx: Transaction,
  outbox: Outbox,
  dataset: Dataset,
  links: NewLink[],
  correlationId: string,
): Promise<number> {
  const rows = links.map(({ url, source, title, publishedAt }) => ({
    url,
    source,
    title,
    publishedAt,
    key: urlKey(url),
    host: siteHost(url),
  }));
  await registerHosts(
    tx,
    rows.map(({ host }) => host),
  );
  await tx.query(
    `INSERT INTO candidate_links (url, url_key, source, fetch_host, title, published_at)
     SELECT url, key, coalesce((SELECT host FROM sources WHERE sources.host = given.host), source), host, title, "publishedAt"
     FROM json_to_recordset($1) AS given (url text, key text, source text, host text, title text, "publishedAt" timestamptz)
     LEFT JOIN ${knownLink('key')} ON true WHERE known.id IS NULL
     ON CONFLICT DO NOTHING`,
    [storableJson(rows)],
  );
  const added = await tx.query<{ linkId: number; url: string; source: string }>(
    `WITH added AS (
       INSERT INTO dataset_links (dataset_id, candidate_link_id, correlation_id)
       SELECT DISTINCT $1::int, link_id, $3::uuid
       FROM unnest($2::text[]) key, ${knownLink('key')}, unnest(ARRAY[known.id, known.duplicate_of]) link_id
       WHERE link_id IS NOT NULL ON CONFLICT DO NOTHING RETURNING candidate_link_id)
     SELECT link.* FROM added,
       LATERAL (SELECT id AS "linkId", url, source FROM candidate_links WHERE id = candidate_link_id LIMIT 1) link`,
    [dataset.id, rows.map(({ key }) => key), correlationId],
  );
  if (added.length === 0) return 0;
  await noteHostsOfLinks(
    tx,
    added.map(({ linkId }) => linkId),
  );
  await outbox.publish(tx, [
    ...added.map((link) =>
      message(NewsEvents.linkDiscovered, { dataset: dataset.slug, ...link }, { correlationId }),
    ),
    message(NewsEvents.verificationRequested, { dataset: dataset.slug }, { correlationId }),
  ]);
  return added.length;
}
