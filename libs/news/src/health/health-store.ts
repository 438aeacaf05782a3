import type { Link, LinkScope } from '@sluice/news/links';
import { type DatasetOutlet, Outlet } from '@sluice/news/outlets';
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
    Pick<Outlet, (typeof SHOWN)[number] | 'name'>,
    Pick<DatasetOutlet, 'isDiscovered' | 'pausedAt' | 'discoveryDueAt' | 'linksLeft' | 'discoveryWarnings'> {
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
  /** The answers for its latest stories by their dates. A run fetches those first, so they need not be among the last. */
  newest: OutletFacts['answers'];
  /** Its address or recipe has changed since it was last visited. */
  isEdited: boolean;
  /** Its last articles, and the most of them that begin with one text. */
  samples: {
    count: number;
    longest: number;
    hasDate: boolean;
    doubtful: number;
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
     SELECT ${columnsOf(Outlet, SHOWN)}, coalesce(own_name, name) AS name, is_discovered AS "isDiscovered",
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
       (SELECT coalesce(json_agg(newest), '[]') FROM (
          SELECT url, status, cause, reason FROM candidate_links
          WHERE source = sources.host AND fetched_at IS NOT NULL AND published_at IS NOT NULL
          ORDER BY published_at DESC LIMIT 3) newest) AS newest,
       (listing_plan IS NULL AND sources.updated_at > last_discovered_at) IS TRUE AS "isEdited",
       (SELECT min(due_at) FROM candidate_links WHERE source = sources.host) AS "nextDueAt",
       (SELECT json_build_object('count', coalesce(sum(count), 0), 'longest', max(longest), 'hasDate', bool_or(has_date),
            'doubtful', coalesce(sum(doubtful), 0),
            'alike', coalesce(max(count) FILTER (WHERE opening IS NOT NULL), 0), 'alikeSince', (array_agg(since ORDER BY count DESC))[1],
            'alikeText', (array_agg((SELECT left(coalesce(original_text, text), 60) FROM articles WHERE id = one AND count > 1)
                                    ORDER BY count DESC))[1])
        FROM (SELECT opening, count(*), max(length) AS longest, bool_or(is_dated) AS has_date, min(extracted_at) AS since, max(id) AS one,
                count(doubt) AS doubtful
              FROM (SELECT id, opening_hash AS opening, octet_length(coalesce(original_text, text)) AS length,
                      published_at IS NOT NULL AS is_dated, doubt, extracted_at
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

/** All links of these outlets, whichever datasets have them. */
export function countLinksOfOutlets(sql: Sql, sources: string[]): Promise<LinkCount[]> {
  return sql.query<LinkCount>(
    `SELECT source, status, cause, due_at IS NOT NULL AS "isDue", count(*) FROM candidate_links
     WHERE source = ANY($1) GROUP BY 1, 2, 3, 4`,
    [sources],
  );
}

/** For each outlet, its articles in each of the last nine weeks that had any. Week 0 is the last seven days. */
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
