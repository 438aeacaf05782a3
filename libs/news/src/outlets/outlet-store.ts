import type { ArchiveName, LinkCause } from '@sluice/contracts';
import { type DatasetSource, type Link, type LinkScope, Source } from '@sluice/news/datasets';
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
  failuresInRow: number | null;
  pausedUntil: Date | null;
  pausedSince: Date | null;
  pauseCause: PauseCause | null;
  pauseReason: string | null;
  /** Its last requests and its last articles, newest first. */
  answers: Pick<Link, 'url' | 'status' | 'cause' | 'reason'>[];
  samples: { text: string; length: number; isDated: boolean; extractedAt: string }[];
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
       (SELECT coalesce(json_agg(last), '[]') FROM (
          SELECT left(coalesce(original_text, text), 300) AS text, octet_length(coalesce(original_text, text)) AS length,
            published_at IS NOT NULL AS "isDated", extracted_at AS "extractedAt"
          FROM articles WHERE source = sources.host ORDER BY extracted_at DESC LIMIT 10) last) AS samples
     FROM listed JOIN sources ON sources.id = listed.source_id
     JOIN dataset_sources member ON member.source_id = sources.id AND dataset_id = $1
     LEFT JOIN LATERAL (
       SELECT paused_until, paused_since, pause_cause, pause_reason FROM host_paces WHERE paused_until > now()
         AND host IN (SELECT split_part(key, '/', 1) FROM unnest(other_hosts || sources.host) key)
       ORDER BY paused_until DESC LIMIT 1) pause ON true
     ORDER BY last_article_at NULLS FIRST, sources.host`,
    [datasetId, source, limit, offset],
  );
}

export interface LinkCount extends Pick<Link, 'source' | 'status'> {
  cause: LinkCause | null;
  count: number;
  nextDueAt: Date | null;
}

/** All links of these sources, whichever datasets have them. */
export function countLinksOfSources(sql: Sql, sources: string[]): Promise<LinkCount[]> {
  return sql.query<LinkCount>(
    `SELECT source, status, cause, count(*), min(due_at) AS "nextDueAt" FROM candidate_links WHERE source = ANY($1)
     GROUP BY source, status, cause`,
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
  return sql.query<LinkCount>(
    `SELECT link.source, link.status, cause, count(*), min(due_at) AS "nextDueAt"
     FROM dataset_links member JOIN candidate_links link ON link.id = member.candidate_link_id
     LEFT JOIN articles ON articles.candidate_link_id = link.id,
       coalesce(articles.published_at, link.published_at) dated
     WHERE dataset_id = $1 AND ($2::text IS NULL OR link.source = $2)
       AND coalesce(dated >= $3::timestamptz, true) AND coalesce(dated < $4::timestamptz, true)
     GROUP BY link.source, link.status, cause`,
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
