import { columnsOf, type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import type { LinkScope } from './link-store.js';
import { type Link, LinkPage } from './link.entity.js';

export type PageOrigin = Pick<LinkPage, 'archive' | 'capturedAt' | 'captureLocation'>;

export type NewPage = Omit<LinkPage, 'isUnread' | 'fetchedAt' | keyof PageOrigin> &
  Partial<Pick<LinkPage, 'isUnread'> & PageOrigin>;

const PAGES_PER_DELETE = 2000;

/** A link's newer page replaces its older one. */
export async function savePages(tx: Transaction, pages: NewPage[]): Promise<void> {
  if (pages.length === 0) return;
  // Each page is a parameter of its own, which travels as bytes and not as hex.
  await tx.query(
    `INSERT INTO link_pages (candidate_link_id, page_number, url, http_status, content_type, is_unread,
                             archive, captured_at, capture_location, html)
     SELECT * FROM ROWS FROM (
       json_to_recordset($1) AS ("candidateLinkId" bigint, "pageNumber" smallint, url text, "httpStatus" smallint,
                                 "contentType" text, "isUnread" boolean, archive text, "capturedAt" timestamptz, "captureLocation" text),
       unnest(ARRAY[${pages.map((_, index) => `$${index + 2}::bytea`).join(',')}]))
     ON CONFLICT (candidate_link_id, page_number) DO UPDATE SET url = excluded.url, http_status = excluded.http_status,
       content_type = excluded.content_type, html = excluded.html, is_unread = excluded.is_unread, fetched_at = now(),
       archive = excluded.archive, captured_at = excluded.captured_at, capture_location = excluded.capture_location`,
    [
      storableJson(pages.map(({ html, ...page }) => ({ isUnread: false, ...page }))),
      ...pages.map(({ html }) => html),
    ],
  );
}

/** An article holds its own first page. */
export async function deleteFirstPages(tx: Transaction, linkIds: number[]): Promise<void> {
  await tx.query('DELETE FROM link_pages WHERE candidate_link_id = ANY($1) AND page_number = 1', [linkIds]);
}

/** The second and later pages of these links' stories, in order. */
export function laterPages(sql: Sql, linkIds: number[]): Promise<LinkPage[]> {
  return sql.query<LinkPage>(
    `SELECT ${columnsOf(LinkPage)} FROM link_pages WHERE candidate_link_id = ANY($1) AND page_number > 1 ORDER BY page_number`,
    [linkIds],
  );
}

/** Queues the rejected pages for extraction, and returns how many. An error page or a copy cannot hold a new story. */
export async function markRejectedPagesUnread(sql: Sql, { datasetId, source }: LinkScope): Promise<number> {
  const [marked] = await sql.query<{ count: number }>(
    `WITH marked AS (
       UPDATE link_pages page SET is_unread = true FROM candidate_links link, dataset_links member
       WHERE link.id = page.candidate_link_id AND member.candidate_link_id = link.id AND dataset_id = $1
         AND ($2::text IS NULL OR source = $2) AND page_number = 1 AND http_status < 300
         AND status IN ('not_article', 'paywalled', '404') AND cause <> 'duplicate' RETURNING link.id)
     SELECT count(*) FROM marked`,
    [datasetId, source],
  );
  return marked!.count;
}

/** Takes unread pages until the transaction ends, so a killed worker gives them back at once. */
export function claimUnreadPages(tx: Transaction, limit: number, scope?: LinkScope): Promise<LinkPage[]> {
  return tx.query<LinkPage>(
    `UPDATE link_pages SET is_unread = false WHERE page_number = 1 AND candidate_link_id = ANY(ARRAY(
       SELECT candidate_link_id FROM link_pages page WHERE is_unread
         AND ($1::int IS NULL OR (SELECT true FROM dataset_links WHERE dataset_id = $1 AND candidate_link_id = page.candidate_link_id))
         AND ($2::text IS NULL OR $2 = (SELECT source FROM candidate_links WHERE id = page.candidate_link_id))
       ORDER BY candidate_link_id LIMIT $3 FOR UPDATE SKIP LOCKED))
     RETURNING ${columnsOf(LinkPage)}`,
    [scope?.datasetId, scope?.source, limit],
  );
}

/** An outlet's newest pages in a dataset: up to `limit` that were rejected, and as many that gave an article. */
export function samplePages(sql: Sql, { datasetId, source }: Required<LinkScope>, limit: number) {
  const newest = (table: string, condition: string) =>
    `(SELECT link.id AS "linkId", link.status, page.url, page.content_type AS "contentType", page.html
      FROM candidate_links link JOIN dataset_links member ON member.candidate_link_id = link.id
        JOIN ${table} page ON page.candidate_link_id = link.id
      WHERE dataset_id = $1 AND link.source = $2 AND ${condition} ORDER BY link.id DESC LIMIT $3)`;
  return sql.query<
    Pick<LinkPage, 'url' | 'contentType' | 'html'> & Pick<Link, 'status'> & { linkId: number }
  >(
    `${newest('link_pages', `page_number = 1 AND http_status < 300 AND cause <> 'duplicate'`)} UNION ALL ${newest('articles', 'true')}`,
    [datasetId, source, limit],
  );
}

/** Deletes the rejected pages that every dataset which has them is done with. */
export async function deleteExpiredPages(sql: Sql): Promise<void> {
  const deleted = await sql.query(
    `DELETE FROM link_pages WHERE (candidate_link_id, page_number) IN (
       SELECT candidate_link_id, page_number FROM link_pages page
       WHERE fetched_at < now() - (SELECT min(keep_rejected_days) FROM datasets) * interval '1 day' AND NOT is_unread
         AND (SELECT status FROM candidate_links WHERE id = page.candidate_link_id) <> 'extracted'
         AND NOT EXISTS (
           SELECT FROM dataset_links JOIN datasets ON id = dataset_id WHERE candidate_link_id = page.candidate_link_id
             AND (keep_rejected_days IS NULL OR page.fetched_at >= now() - keep_rejected_days * interval '1 day'))
       LIMIT $1 FOR UPDATE SKIP LOCKED) RETURNING page_number`,
    [PAGES_PER_DELETE],
  );
  if (deleted.length === PAGES_PER_DELETE) await deleteExpiredPages(sql);
}
