import type { ArchiveName } from '@sluice/contracts';
import { OPENING_HASH } from '@sluice/news/articles';
import { type DatasetSource, Source } from '@sluice/news/outlets';
import { type Link, type LinkScope } from '@sluice/news/links';
import { columnsOf, type Sql } from '@sluice/platform/database';
import type { PauseCause } from '@sluice/platform/pacing';

const SHOWN = [
  'host',
  'homeUrl',
  'city',
  'county',
  'state',
  'timeZone',
  'recipe',
  'otherHosts',
  'movedTo',
  'movedAt',
  'listedFrom',
  'listedUntil',
  'lastDiscoveredAt',
  'discoveryCause',
  'discoveryError',
  'discoveryFailingSince',
] as const;

/** All that an outlet's state is judged by. None of it takes longer to read as the outlet's links grow. */
export interface OutletFacts
  extends
    Pick<Source, (typeof SHOWN)[number] | 'name'>,
    Pick<DatasetSource, 'isDiscovered' | 'pausedAt' | 'discoveryDueAt' | 'linksLeft' | 'discoveryWarnings'> {
  lastArticleAt: Date | null;
  /** The first request since the last article. */
  fruitlessSince: Date | null;
  hasWaitingLinks: boolean;
  nextDueAt: Date | null;
  failuresInRow: number | null;
  pausedUntil: Date | null;
  pausedSince: Date | null;
  pauseCause: PauseCause | null;
  pauseReason: string | null;
  /** Its last requests, newest first. */
  answers: Pick<Link, 'url' | 'status' | 'cause' | 'reason'>[];
  /** Its last articles, and the most of them that begin with one text. */
  samples: {
    count: number;
    longest: number;
    hasDate: boolean;
    alike: number;
    alikeSince: string;
    alikeText: string;
  };
}

/** A dataset's outlets, those that have gone longest without an article first. */
export function outletFacts(
  sql: Sql,
  { datasetId, source }: LinkScope,
  limit?: number,
  offset = 0,
): Promise<OutletFacts[]> {
  return sql.query<OutletFacts>(
    `WITH listed AS MATERIALIZED (
       SELECT source_id, (SELECT max(extracted_at) FROM articles WHERE source = host) AS last_article_at
       FROM dataset_sources JOIN sources ON id = source_id WHERE dataset_id = $1 AND ($2::text IS NULL OR host = $2)
       ORDER BY last_article_at NULLS FIRST, host LIMIT $3 OFFSET $4)
     SELECT ${columnsOf(Source, SHOWN)}, coalesce(own_name, name) AS name, is_discovered AS "isDiscovered",
       paused_at AS "pausedAt", discovery_due_at AS "discoveryDueAt", links_left AS "linksLeft",
       discovery_warnings AS "discoveryWarnings", last_article_at AS "lastArticleAt",
       (SELECT min(fetched_at) FROM candidate_links
        WHERE source = sources.host AND fetched_at > coalesce(last_article_at, '-infinity')) AS "fruitlessSince",
       EXISTS (SELECT FROM candidate_links WHERE source = sources.host AND status IN ('discovered', 'article')
                 AND (status = 'discovered' OR due_at IS NOT NULL OR cause IS DISTINCT FROM 'failed')) AS "hasWaitingLinks",
       (SELECT consecutive_failures FROM host_paces WHERE host = split_part(sources.host, '/', 1)) AS "failuresInRow",
       paused_until AS "pausedUntil", paused_since AS "pausedSince", pause_cause AS "pauseCause", pause_reason AS "pauseReason",
       (SELECT coalesce(json_agg(last), '[]') FROM (
          SELECT url, status, cause, reason FROM candidate_links WHERE source = sources.host AND fetched_at IS NOT NULL
          ORDER BY fetched_at DESC LIMIT 30) last) AS answers,
       (SELECT min(due_at) FROM candidate_links WHERE source = sources.host) AS "nextDueAt",
       (SELECT json_build_object('count', coalesce(sum(count), 0), 'longest', max(longest), 'hasDate', bool_or(has_date),
            'alike', coalesce(max(count), 0), 'alikeSince', (array_agg(since ORDER BY count DESC))[1],
            'alikeText', (array_agg((SELECT left(coalesce(original_text, text), 60) FROM articles WHERE id = one AND count > 1)
                                    ORDER BY count DESC))[1])
        FROM (SELECT count(*), max(length) AS longest, bool_or(is_dated) AS has_date, min(extracted_at) AS since, max(id) AS one
              FROM (SELECT id, ${OPENING_HASH} AS opening, octet_length(coalesce(original_text, text)) AS length,
                      published_at IS NOT NULL AS is_dated, extracted_at
                    FROM articles a WHERE source = sources.host ORDER BY extracted_at DESC LIMIT 10) last
              GROUP BY opening) openings) AS samples
     FROM listed JOIN sources ON sources.id = listed.source_id
     JOIN dataset_sources member ON member.source_id = sources.id AND dataset_id = $1
     LEFT JOIN LATERAL (
       SELECT pace.* FROM unnest(other_hosts || sources.host) key, LATERAL (
         SELECT paused_until, paused_since, pause_cause, pause_reason FROM host_paces
         WHERE host = split_part(key, '/', 1) AND paused_until > now() LIMIT 1) pace
       ORDER BY paused_until DESC LIMIT 1) pause ON true
     ORDER BY last_article_at NULLS FIRST, sources.host`,
    [datasetId, source, limit, offset],
  );
}

export interface LinkCount extends Pick<Link, 'source' | 'status' | 'cause'> {
  /** Whether a request is wanted for them. */
  isDue: boolean;
  count: number;
}

const COUNTS_OF_LINKS = `current_link_counts WHERE status NOT IN ('cleaned', 'analyzed')`;

/** All links of these sources, whichever datasets have them. */
export function countLinksOfSources(sql: Sql, sources: string[]): Promise<LinkCount[]> {
  return sql.query<LinkCount>(
    `SELECT source, status, nullif(cause, '') AS cause, is_due AS "isDue", sum(links)::bigint AS count
     FROM ${COUNTS_OF_LINKS} AND dataset_id = 0 AND source = ANY($1) GROUP BY 1, 2, 3, 4 HAVING sum(links) > 0`,
    [sources],
  );
}

/** A dataset's links, by the day of their article or else of their listing. One with no date counts in every period. */
export function countLinksInPeriod(
  sql: Sql,
  { datasetId, source }: LinkScope,
  from?: Date,
  to?: Date,
): Promise<LinkCount[]> {
  // All of them, less those outside the period: then only links with a date are read, and none without a period.
  return sql.query<LinkCount>(
    `WITH outside AS (
       SELECT candidate_link_id AS id FROM articles WHERE published_at < $3 OR published_at >= $4
       UNION ALL SELECT id FROM candidate_links link WHERE (published_at < $3 OR published_at >= $4)
         AND NOT EXISTS (SELECT FROM articles WHERE candidate_link_id = link.id AND published_at IS NOT NULL))
     SELECT source, status, nullif(cause, '') AS cause, is_due AS "isDue", sum(links)::bigint AS count FROM (
       SELECT source, status, cause, is_due, links FROM ${COUNTS_OF_LINKS} AND dataset_id = $1
       UNION ALL SELECT source, status, coalesce(cause, ''), due_at IS NOT NULL, -1
       FROM outside JOIN candidate_links USING (id) JOIN dataset_links ON candidate_link_id = id AND dataset_id = $1) counts
     WHERE $2::text IS NULL OR source = $2 GROUP BY 1, 2, 3, 4 HAVING sum(links) > 0`,
    [datasetId, source, from, to],
  );
}

/** For each source, its articles in each of the last nine weeks that had any. Week 0 is the last seven days. */
export function weeklyArticles(sql: Sql, sources: string[]) {
  return sql.query<{ source: string; week: number; count: number }>(
    `SELECT source, greatest(0, floor(extract(epoch FROM now() - coalesce(published_at, extracted_at)) / 604800))::int AS week, count(*)
     FROM articles WHERE source = ANY($1) AND extracted_at > now() - interval '63 days'
       AND coalesce(published_at, extracted_at) > now() - interval '63 days' GROUP BY 1, 2`,
    [sources],
  );
}

export async function countOutlets(sql: Sql, datasetId: number): Promise<number> {
  const [all] = await sql.query<{ count: number }>(
    'SELECT count(*) FROM dataset_sources WHERE dataset_id = $1',
    [datasetId],
  );
  return all!.count;
}

/** What deleting the links in scope would take, and what would stay because another dataset has it. */
export async function countDeletable(sql: Sql, { datasetId, source }: LinkScope) {
  const [counts] = await sql.query<{
    links: number;
    articles: number;
    pages: number;
    sharedLinks: number;
    sharedArticles: number;
  }>(
    `SELECT count(*) FILTER (WHERE NOT is_shared) AS links, count(*) FILTER (WHERE has_article AND NOT is_shared) AS articles,
       count(*) FILTER (WHERE has_page AND NOT has_article AND NOT is_shared) AS pages,
       count(*) FILTER (WHERE is_shared) AS "sharedLinks", count(*) FILTER (WHERE has_article AND is_shared) AS "sharedArticles"
     FROM (SELECT status = 'extracted' AS has_article,
             EXISTS (SELECT FROM link_pages WHERE candidate_link_id = link.id) AS has_page,
             EXISTS (SELECT FROM dataset_links WHERE candidate_link_id = link.id AND dataset_id <> $1) AS is_shared
           FROM dataset_links JOIN candidate_links link ON id = candidate_link_id
           WHERE dataset_id = $1 AND ($2::text IS NULL OR source = $2) OFFSET 0) own`,
    [datasetId, source],
  );
  return counts!;
}

export interface ArchivedPeriod {
  source: string;
  archive: ArchiveName;
  since: Date;
  until: Date;
}

/** The periods for which an archive's captures have all been listed. An archive that had none of an outlet covers nothing. */
export function archivedPeriods(sql: Sql, datasetId: number): Promise<ArchivedPeriod[]> {
  return sql.query<ArchivedPeriod>(
    `SELECT host AS source, archive, since, until FROM archive_listings listing JOIN sources ON sources.id = source_id
     WHERE dataset_id = $1 AND listing.state = 'done' AND NOT counts ? 'overCap' AND counts ?| ARRAY['queued', 'known'] ORDER BY since`,
    [datasetId],
  );
}
