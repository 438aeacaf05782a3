// Which links wait for their article to be derived, and what came of it. Whoever locks a link's row holds its copies.
import { columnsOf, type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { copiesOf } from './copies/copy-store.js';
import { type LinkScope, MOVES } from './link-store.js';
import { Link } from './link.entity.js';

const HAS_LISTING_TEXT = `EXISTS (SELECT FROM ${copiesOf('link.id')} copy WHERE copy_kind IN ('api', 'feed'))`;
const IN_DATASET = '(SELECT true FROM dataset_links WHERE dataset_id = $1 AND candidate_link_id = link.id)';

/** For links that have a new copy. One that no listing has named waits for nothing else. */
export async function requestDeriving(tx: Transaction, linkIds: number[]): Promise<void> {
  const isNew = `status = 'discovered' AND listed_by = '{}'`;
  await tx.query(
    `UPDATE candidate_links SET needs_deriving = true,
       status = CASE WHEN ${isNew} THEN 'article' ELSE status END,
       cause = CASE WHEN ${isNew} THEN 'stored' ELSE cause END,
       reason = CASE WHEN ${isNew} THEN 'its stored page waits to be read' ELSE reason END
     WHERE id = ANY($1)`,
    [linkIds],
  );
}

/** For the links that have kept pages and no article. Returns how many. An error page cannot hold a story. */
export async function requestDerivingOfRejected(sql: Sql, { datasetId, source }: LinkScope): Promise<number> {
  const [marked] = await sql.query<{ count: number }>(
    `WITH marked AS (
       UPDATE candidate_links link SET needs_deriving = true
       WHERE id IN (SELECT candidate_link_id FROM link_pages WHERE page_number = 1 AND http_status < 300)
         AND ${IN_DATASET} AND ($2::text IS NULL OR source = $2) AND status IN ('not_article', 'paywalled', '404') RETURNING id)
     SELECT count(*) FROM marked`,
    [datasetId, source],
  );
  return marked!.count;
}

/** For the links that have a text from a listing: an outlet's, or a dataset's. Returns their ids. */
export async function requestDerivingOfListingTexts(
  sql: Sql,
  { datasetId, source }: Partial<LinkScope>,
  linkIds?: number[],
): Promise<number[]> {
  const marked = await sql.query<Pick<Link, 'id'>>(
    `UPDATE candidate_links link SET needs_deriving = true
     WHERE ($1::int IS NULL OR ${IN_DATASET}) AND ($2::text IS NULL OR source = $2) AND ($3::bigint[] IS NULL OR id = ANY($3))
       AND ${HAS_LISTING_TEXT} RETURNING id`,
    [datasetId, source, linkIds],
  );
  return marked.map(({ id }) => id);
}

/** For links that were taken for duplicates of articles that have now been withdrawn. */
export async function requestDerivingOfDuplicates(tx: Transaction, originalIds: number[]): Promise<void> {
  await tx.query('UPDATE candidate_links SET needs_deriving = true WHERE duplicate_of = ANY($1)', [
    originalIds,
  ]);
}

/** Takes links until the transaction ends, so a killed worker gives them back at once. Gives each one's status. */
export async function claimLinksToDerive(tx: Transaction, limit: number, scope?: LinkScope) {
  const claimed = await tx.query<Pick<Link, 'id' | 'status'>>(
    `SELECT id, status FROM candidate_links link
     WHERE needs_deriving AND ($1::int IS NULL OR ${IN_DATASET}) AND ($2::text IS NULL OR source = $2)
     ORDER BY id LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED`,
    [scope?.datasetId, scope?.source, limit],
  );
  return new Map(claimed.map(({ id, status }) => [id, status]));
}

/** Locks the links, and the stories whose later pages they are or may be. */
export function lockLinksToDerive(tx: Transaction, linkIds: number[]) {
  return tx.query<Link & { isPagesOnly: boolean }>(
    `SELECT ${columnsOf(Link, undefined, 'link')}, EXISTS (
       SELECT FROM dataset_links JOIN datasets ON datasets.id = dataset_id WHERE candidate_link_id = link.id AND pages_only) AS "isPagesOnly"
     FROM candidate_links link WHERE id = ANY($1::bigint[] || ARRAY(
       SELECT first.id FROM candidate_links given, LATERAL (
         SELECT id FROM candidate_links WHERE next_page_key = given.url_key
         UNION ALL SELECT given.duplicate_of WHERE EXISTS (
           SELECT FROM link_pages WHERE candidate_link_id = given.duplicate_of AND page_number > 1)) first
       WHERE given.id = ANY($1)))
     ORDER BY id FOR NO KEY UPDATE OF link`,
    [linkIds],
  );
}

export async function lockLinkByKey(tx: Transaction, source: string, key: string): Promise<Link | undefined> {
  const [link] = await tx.query<Link>(
    `SELECT ${columnsOf(Link)} FROM candidate_links WHERE url_key = $2 AND source = $1 FOR NO KEY UPDATE`,
    [source, key],
  );
  return link;
}

export interface DerivedLink extends Pick<
  Link,
  'id' | 'status' | 'cause' | 'reason' | 'duplicateOf' | 'storyHash' | 'nextPageKey' | 'needsDeriving'
> {
  /** What becomes of its next request. */
  request: 'as planned' | 'now' | 'none';
}

export async function saveDerivedLinks(tx: Transaction, links: DerivedLink[]): Promise<void> {
  await tx.query(
    `UPDATE candidate_links link
     SET status = given.status, cause = given.cause, reason = left(given.reason, 500), duplicate_of = "duplicateOf",
         story_hash = "storyHash", next_page_key = "nextPageKey", needs_deriving = "needsDeriving",
         due_at = CASE request WHEN 'now' THEN now() WHEN 'as planned' THEN due_at END
     FROM json_to_recordset($1) given (id bigint, status text, cause text, reason text, "duplicateOf" bigint, "storyHash" bigint,
                                       "nextPageKey" text, "needsDeriving" boolean, request text)
     WHERE link.id = given.id AND link.id = ANY($2) AND (link.status = given.status OR link.status || '>' || given.status = ANY($3))`,
    [storableJson(links), links.map(({ id }) => id), MOVES],
  );
}
