// A link's best copy lies in its article's row, and its other copies in `link_pages`. No page is in both.
import type { LinkCopy, LinkStatus } from '@sluice/contracts';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import type { LinkScope } from '../link-store.js';
import type { LinkPage } from '../link.entity.js';
import type { Copy } from './copy.js';

const PAGES_PER_DELETE = 2000;

/** The copies of one link that are read at a time. */
export const COPIES_PER_READ = 100;

/** SQL for all copies of a link, with the article's first. */
export const copiesOf = (linkId: string) => `(
  SELECT NULL::bigint AS id, copy_kind, 1::smallint AS page_number, url, 200::smallint AS http_status, content_type, html, captured_at,
    capture_location, extracted_at AS fetched_at, false AS is_sample, 'story' AS verdict, NULL AS reason
  FROM articles WHERE candidate_link_id = ${linkId}
  UNION ALL SELECT id, copy_kind, page_number, url, http_status, content_type, html, captured_at,
    capture_location, fetched_at, is_sample, verdict, reason
  FROM link_pages WHERE candidate_link_id = ${linkId})`;

/** SQL for the archive that a copy of this kind is from. */
export const archiveOfKind = (kind: string) =>
  `CASE WHEN ${kind} IN ('wayback', 'commoncrawl', 'warc') THEN ${kind} END`;

/** SQL for the pages that are the parameters from $2 on. As parameters of their own they travel as bytes, and not as hex. */
export const pageParameters = (count: number) =>
  `unnest(ARRAY[${Array.from({ length: count }, (_, index) => `$${index + 2}::bytea`).join(',')}]::bytea[])`;

export function copiesOfLinks(sql: Sql, linkIds: number[]): Promise<Copy[]> {
  return sql.query<Copy>(
    `SELECT link_id AS "candidateLinkId", id, id IS NULL AS "isArticles", copy_kind AS "copyKind", page_number AS "pageNumber", url,
       http_status AS "httpStatus", content_type AS "contentType", html, captured_at AS "capturedAt",
       capture_location AS "captureLocation", fetched_at AS "fetchedAt", is_sample AS "isSample", verdict
     FROM unnest($1::bigint[]) link_id,
       LATERAL (SELECT * FROM ${copiesOf('link_id')} copy ORDER BY id NULLS FIRST LIMIT ${COPIES_PER_READ}) copy`,
    [linkIds],
  );
}

/** Stores copies in `link_pages`, and returns the link of each one that was stored. */
export async function insertCopies(
  tx: Transaction,
  copies: (Copy & Partial<Pick<LinkPage, 'reason'>>)[],
  { skipsKnown = false } = {},
): Promise<number[]> {
  if (copies.length === 0) return [];
  const rows = copies.map((copy) => ({
    link_id: copy.candidateLinkId,
    copy_kind: copy.copyKind,
    page_number: copy.pageNumber,
    url: copy.url,
    http_status: copy.httpStatus,
    content_type: copy.contentType,
    captured_at: copy.capturedAt,
    capture_location: copy.captureLocation,
    fetched_at: copy.fetchedAt,
    is_sample: copy.isSample ?? false,
    verdict: copy.verdict,
    reason: copy.reason?.slice(0, 500),
  }));
  const isKnown = `EXISTS (SELECT FROM ${copiesOf('given.link_id')} known
    WHERE known.html = given.html AND (known.copy_kind = 'live' OR known.copy_kind = given.copy_kind AND known.captured_at <= given.captured_at))`;
  const stored = await tx.query<{ linkId: number }>(
    `INSERT INTO link_pages (candidate_link_id, copy_kind, page_number, url, http_status, content_type, captured_at, capture_location,
                             fetched_at, is_sample, verdict, reason, html, archive)
     SELECT link_id, copy_kind, page_number, url, http_status, content_type, captured_at, capture_location,
       coalesce(fetched_at, now()), is_sample, verdict, reason, html, ${archiveOfKind('copy_kind')}
     FROM ROWS FROM (
       json_to_recordset($1) AS (link_id bigint, copy_kind text, page_number smallint, url text, http_status smallint, content_type text,
         captured_at timestamptz, capture_location text, fetched_at timestamptz, is_sample boolean, verdict text, reason text),
       ${pageParameters(copies.length)}) given (${Object.keys(rows[0]!).join(', ')}, html)
     WHERE ${skipsKnown ? `NOT ${isKnown}` : 'true'} RETURNING candidate_link_id AS "linkId"`,
    [storableJson(rows), ...copies.map(({ html }) => html)],
  );
  return stored.map(({ linkId }) => linkId);
}

export async function saveCopyVerdicts(
  tx: Transaction,
  verdicts: Pick<LinkPage, 'id' | 'verdict' | 'reason'>[],
): Promise<void> {
  if (verdicts.length === 0) return;
  await tx.query(
    `UPDATE link_pages page SET verdict = given.verdict, reason = left(given.reason, 500)
     FROM json_to_recordset($1) given (id bigint, verdict text, reason text) WHERE page.id = given.id AND page.id = ANY($2)`,
    [storableJson(verdicts), verdicts.map(({ id }) => id)],
  );
}

export async function deleteCopies(tx: Transaction, ids: number[]): Promise<void> {
  if (ids.length > 0) await tx.query('DELETE FROM link_pages WHERE id = ANY($1)', [ids]);
}

/** Where each of a link's copies came from, and what it was judged to be. The article's is first. */
export function listCopies(sql: Sql, linkId: number): Promise<LinkCopy[]> {
  return sql.query<LinkCopy>(
    `SELECT id, copy_kind AS kind, page_number AS "pageNumber", url, coalesce(captured_at, fetched_at) AS "fetchedAt",
       capture_location AS location, verdict, reason
     FROM ${copiesOf('$1')} copy ORDER BY id IS NOT NULL, page_number, 5`,
    [linkId],
  );
}

type SamplePage = Pick<LinkPage, 'url' | 'contentType' | 'html'> & { linkId: number; status: LinkStatus };

/** A listing's text that no page has vouched for may be one that the site withholds, and is shown to nobody. */
const MAY_BE_SHOWN = `(copy.id IS NULL OR copy_kind NOT IN ('api', 'feed'))`;

/** One of a link's copies: the one named, or else its article's, or else its newest. */
export async function findCopy(sql: Sql, linkId: number, copyId?: number): Promise<SamplePage | undefined> {
  const [copy] = await sql.query<SamplePage>(
    `SELECT link.id AS "linkId", status, copy.url, content_type AS "contentType", html
     FROM candidate_links link, ${copiesOf('$1')} copy
     WHERE link.id = $1 AND ($2::bigint IS NULL OR copy.id = $2) AND ${MAY_BE_SHOWN} ORDER BY page_number, copy.id DESC LIMIT 1`,
    [linkId, copyId],
  );
  return copy;
}

/** A page of each of an outlet's newest links in a dataset: up to `limit` that were rejected, and as many that gave an article. */
export function samplePages(
  sql: Sql,
  { datasetId, source }: Required<LinkScope>,
  limit: number,
): Promise<SamplePage[]> {
  const newest = (condition: string) =>
    `(SELECT link.id AS "linkId", status, page.url, content_type AS "contentType", html
      FROM candidate_links link JOIN dataset_links member ON member.candidate_link_id = link.id, LATERAL (
        SELECT * FROM ${copiesOf('link.id')} copy
        WHERE page_number = 1 AND http_status < 300 AND copy_kind NOT IN ('api', 'feed', 'corpus') ORDER BY id DESC LIMIT 1) page
      WHERE dataset_id = $1 AND link.source = $2 AND ${condition} ORDER BY link.id DESC LIMIT $3)`;
  return sql.query<SamplePage>(
    `${newest(`status <> 'extracted' AND duplicate_of IS NULL`)} UNION ALL ${newest(`status = 'extracted'`)}`,
    [datasetId, source, limit],
  );
}

/** Deletes the pages of links without an article, once every dataset that has them is done with them. */
export async function deleteExpiredPages(sql: Sql): Promise<void> {
  const deleted = await sql.query(
    `DELETE FROM link_pages WHERE id IN (
       SELECT id FROM link_pages page
       WHERE fetched_at < now() - (SELECT min(keep_rejected_days) FROM datasets) * interval '1 day'
         AND (SELECT status NOT IN ('extracted', 'discovered') AND NOT needs_deriving AND (due_at IS NULL OR page.verdict IS NOT NULL)
              FROM candidate_links WHERE id = page.candidate_link_id)
         AND NOT EXISTS (
           SELECT FROM dataset_links JOIN datasets ON id = dataset_id WHERE candidate_link_id = page.candidate_link_id
             AND (keep_rejected_days IS NULL OR page.fetched_at >= now() - keep_rejected_days * interval '1 day'))
       LIMIT $1 FOR UPDATE SKIP LOCKED) RETURNING page_number`,
    [PAGES_PER_DELETE],
  );
  if (deleted.length === PAGES_PER_DELETE) await deleteExpiredPages(sql);
}
