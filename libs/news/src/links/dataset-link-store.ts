import type { ArticleExtracted } from '@sluice/contracts';
import type { Sql, Transaction } from '@sluice/platform/database';
import type { DatasetLink, Link } from './link.entity.js';

export type Membership = Pick<DatasetLink, 'datasetId' | 'candidateLinkId'>;

/** SQL for the link that a `url_key` stands for. The lookups keep to the indexes, however fast the table grows. */
export const knownLink = (key: string) => `LATERAL (
  (SELECT id, duplicate_of FROM candidate_links WHERE url_key = ${key})
  UNION ALL (SELECT id, duplicate_of FROM candidate_links WHERE redirect_key = ${key}) LIMIT 1) known`;

/** Puts the links with these keys, and the originals of those that are duplicates, in a dataset. Gives the new ones. */
export function joinDataset(tx: Transaction, datasetId: number, keys: string[], correlationId: string) {
  // The lock waits for a worker that is storing a link's article, so one of the two sees the other and announces it.
  return tx.query<Pick<Link, 'url' | 'source' | 'status'> & { linkId: number }>(
    `WITH added AS (
       INSERT INTO dataset_links (dataset_id, candidate_link_id, correlation_id)
       SELECT DISTINCT $1::int, link_id, $3::uuid
       FROM unnest($2::text[]) key, ${knownLink('key')}, unnest(ARRAY[known.id, known.duplicate_of]) link_id
       WHERE link_id IS NOT NULL ON CONFLICT DO NOTHING RETURNING candidate_link_id)
     SELECT link.* FROM added, LATERAL (
       SELECT id AS "linkId", url, source, status FROM candidate_links WHERE id = candidate_link_id LIMIT 1 FOR SHARE) link`,
    [datasetId, keys, correlationId],
  );
}

/** Gives an original to the datasets of its duplicate, and returns those that lacked it. */
export async function shareOriginal(
  tx: Transaction,
  duplicateId: number,
  originalId: number,
): Promise<Membership[]> {
  return tx.query<Membership>(
    `INSERT INTO dataset_links (dataset_id, candidate_link_id, correlation_id)
     SELECT dataset_id, (SELECT id FROM candidate_links WHERE id = $2 FOR SHARE), correlation_id
     FROM dataset_links WHERE candidate_link_id = $1
     ON CONFLICT DO NOTHING RETURNING dataset_id AS "datasetId", candidate_link_id AS "candidateLinkId"`,
    [duplicateId, originalId],
  );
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

/** What to announce of these links' articles, to the datasets named or else to all that have them. */
export function articlesToAnnounce(sql: Sql, linkIds: number[], datasetIds?: number[]) {
  return sql.query<ArticleExtracted & Pick<DatasetLink, 'correlationId'>>(
    `SELECT slug AS dataset, link_id AS "linkId", article.id AS "articleId", url, source, title, correlation_id AS "correlationId"
     FROM unnest($1::bigint[]) link_id,
       LATERAL (SELECT id, url, source, title FROM articles WHERE candidate_link_id = link_id LIMIT 1) article,
       LATERAL (SELECT slug, correlation_id FROM dataset_links JOIN datasets ON datasets.id = dataset_id
                WHERE candidate_link_id = link_id AND ($2::int[] IS NULL OR dataset_id = ANY($2)) OFFSET 0) member`,
    [linkIds, datasetIds],
  );
}

/** Each dataset that has one of the links, with one of the runs that brought them. */
export function datasetsOfLinks(sql: Sql, linkIds: number[]) {
  return sql.query<{ dataset: string } & Pick<DatasetLink, 'correlationId'>>(
    `SELECT DISTINCT ON (slug) slug AS dataset, correlation_id AS "correlationId"
     FROM dataset_links JOIN datasets ON id = dataset_id WHERE candidate_link_id = ANY($1)`,
    [linkIds],
  );
}

/** Those of the keys whose links the dataset has. */
export async function knownKeys(sql: Sql, datasetId: number, keys: string[]): Promise<Set<string>> {
  if (keys.length === 0) return new Set();
  const known = await sql.query<{ key: string }>(
    `SELECT key FROM unnest($2::text[]) key, ${knownLink('key')},
       LATERAL (SELECT FROM dataset_links WHERE dataset_id = $1 AND candidate_link_id = known.id LIMIT 1) member`,
    [datasetId, keys],
  );
  return new Set(known.map(({ key }) => key));
}

/** Takes an outlet's links out of a dataset, and forgets the hosts that it then has no link on. */
export async function leaveDataset(tx: Transaction, datasetId: number, source: string): Promise<void> {
  await tx.query(
    `DELETE FROM dataset_links USING candidate_links WHERE dataset_id = $1 AND id = candidate_link_id AND source = $2`,
    [datasetId, source],
  );
  await tx.query(
    `DELETE FROM dataset_hosts WHERE dataset_id = $1 AND host NOT IN (
       SELECT unnest(ARRAY[fetch_host, substring(url_key FROM '^[^/?]+')])
       FROM dataset_links JOIN candidate_links ON id = candidate_link_id WHERE dataset_id = $1 GROUP BY 1)`,
    [datasetId],
  );
}
