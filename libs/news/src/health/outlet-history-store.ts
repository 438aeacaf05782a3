import type { OutletDay, Page, PageQuery, RejectedLink } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';

const DAYS_SHOWN = 60;

/** An outlet's stories on each of the sixty days up to its newest one, by the day at the outlet. */
export function storiesByDay(sql: Sql, source: string) {
  return sql.query<OutletDay>(
    `WITH counted AS (
       SELECT coalesce(published_on, (coalesce(published_at, extracted_at) AT TIME ZONE 'UTC')::date) AS day, count(*) AS stories
       FROM articles WHERE source = $1 GROUP BY 1)
     SELECT to_char(newest - back, 'YYYY-MM-DD') AS day, coalesce(stories, 0) AS stories
     FROM (SELECT max(day) AS newest FROM counted WHERE day <= current_date + 1) last
       CROSS JOIN generate_series(${DAYS_SHOWN - 1}, 0, -1) back LEFT JOIN counted ON day = newest - back
     WHERE newest IS NOT NULL ORDER BY 1`,
    [source],
  );
}

/** An outlet's links that may be stories and gave none, the newest first. */
export async function rejectedLinks(
  sql: Sql,
  source: string,
  { page, pageSize }: PageQuery,
): Promise<Page<RejectedLink>> {
  const rows = await sql.query<RejectedLink & { total: number }>(
    `SELECT listed.*, EXISTS (SELECT FROM link_pages WHERE candidate_link_id = listed.id AND copy_kind NOT IN ('api', 'feed')) AS "hasPage" FROM (
       SELECT id, url, status, cause, reason, fetched_at AS "fetchedAt", count(*) OVER () AS total FROM candidate_links
       WHERE source = $1 AND status IN ('article', 'not_article', 'paywalled', '404', '403')
         AND cause NOT IN ('url_rule', 'duplicate', 'stored', 'in_archive') ORDER BY id DESC LIMIT $2 OFFSET $3) listed`,
    [source, pageSize, (page - 1) * pageSize],
  );
  return { items: rows.map(({ total, ...link }) => link), total: rows[0]?.total ?? 0, page, pageSize };
}
