import type { Page, PageQuery } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import type { Dataset } from './dataset.entity.js';

export interface SourceHealth {
  host: string;
  name: string | null;
  homeUrl: string;
  /** The first of these that holds. */
  health: 'paused' | 'failing' | 'new' | 'quiet' | 'ok';
  /** When the newest of its articles was collected. */
  lastArticleAt: Date | null;
  lastDiscoveredAt: Date | null;
  discoveryError: string | null;
  pausedUntil: Date | null;
  pauseReason: string | null;
  links: number;
  articles: number;
  /** Links that ended as a 403 or 404, or whose last attempt failed. */
  errors: number;
}

const QUIET_AFTER = `interval '7 days'`;

/** A dataset's sources, those that have gone longest without an article first. Counts cover the whole host. */
export async function sourceHealth(
  sql: Sql,
  dataset: Dataset,
  { page, pageSize }: PageQuery,
): Promise<Page<SourceHealth>> {
  const items = await sql.query<SourceHealth>(
    `WITH listed AS MATERIALIZED (
       SELECT host, name, home_url, last_discovered_at, discovery_error,
         (SELECT max(extracted_at) FROM articles WHERE source = host) AS last_article_at
       FROM dataset_sources JOIN sources ON id = source_id WHERE dataset_id = $1
       ORDER BY last_article_at NULLS FIRST, host LIMIT $2 OFFSET $3)
     SELECT host, name, home_url AS "homeUrl",
       CASE WHEN paused_until > now() THEN 'paused'
            WHEN discovery_error IS NOT NULL OR consecutive_failures >= 3 THEN 'failing'
            WHEN last_article_at IS NULL AND last_discovered_at IS NULL THEN 'new'
            WHEN last_article_at > now() - ${QUIET_AFTER} THEN 'ok' ELSE 'quiet' END AS health,
       last_article_at AS "lastArticleAt", last_discovered_at AS "lastDiscoveredAt", discovery_error AS "discoveryError",
       CASE WHEN paused_until > now() THEN paused_until END AS "pausedUntil",
       CASE WHEN paused_until > now() THEN pause_reason END AS "pauseReason", counts.*
     FROM listed LEFT JOIN host_paces USING (host), LATERAL (
       SELECT count(*) AS links, count(*) FILTER (WHERE status = 'extracted') AS articles,
         count(*) FILTER (WHERE status IN ('403', '404') OR (status = 'article' AND attempts > 0)) AS errors
       FROM candidate_links WHERE source = host) counts
     ORDER BY last_article_at NULLS FIRST, host`,
    [dataset.id, pageSize, (page - 1) * pageSize],
  );
  const [all] = await sql.query<{ count: number }>(
    'SELECT count(*) FROM dataset_sources WHERE dataset_id = $1',
    [dataset.id],
  );
  return { items, total: all!.count, page, pageSize };
}
