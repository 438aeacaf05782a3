import type { Originality } from '@sluice/contracts';
import { type Article, DATED_AT, type Period, type SourcePlace } from '@sluice/news/articles';
import type { Sql, Transaction } from '@sluice/platform/database';
import type { AuthorRow, Counts, OutletRow } from './report.js';

/** Parameters $1 to $3 of every statement here. */
export type Selection = [datasetId: number, ...Period];

// Sessions are in UTC, so these statements cast a time, which is far quicker than naming the zone for each row.
const SELECTED = `dataset_links member JOIN articles a ON a.candidate_link_id = member.candidate_link_id AND member.dataset_id = $1
  AND ${DATED_AT} >= coalesce($2::timestamptz, '-infinity') AND ${DATED_AT} < coalesce($3::timestamptz, 'infinity')`;

/** The planner expects a group for each article, and so would sort them all instead of hashing. */
export async function preferHashing(tx: Transaction): Promise<void> {
  await tx.query(
    `SET LOCAL enable_sort = off; SET LOCAL enable_incremental_sort = off; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off`,
  );
}

export interface Tally extends Counts, Pick<Article, 'originName'> {
  /** Which of the other fields it is grouped by. */
  grouping: 'outlet' | 'week' | 'county' | 'origin' | 'model';
  source: string;
  topic: string | null;
  week: string;
  countyFips: string | null;
  originality: Originality | null;
  modelVersion: string | null;
  analysed: number;
  /** Only for a model. */
  first: Date;
  last: Date;
}

/** All of a report's counts, from one pass over the articles. */
export function tallyArticles(
  sql: Sql,
  selection: Selection,
  { usesOwnLabels, hasWeeks }: Record<'usesOwnLabels' | 'hasWeeks', boolean>,
): Promise<Tally[]> {
  const [weekSet, weekName] = hasWeeks ? [', (week, topic)', `to_char(week, 'YYYY-MM-DD')`] : ['', 'NULL'];
  return sql.query<Tally>(
    `WITH selected AS MATERIALIZED (
       SELECT a.source, CASE WHEN $5 THEN date_trunc('week', ${DATED_AT}::timestamp) END AS week, ${DATED_AT} AS dated_at,
         CASE WHEN $4 THEN coalesce(own.corrected_label, own.model_label) ELSE primary_label END AS topic,
         CASE WHEN $4 THEN own.model_version ELSE label_model_version END AS model_version,
         originality, origin_name, locality, place_county_fips, model_originality IS NOT NULL AND analyzed_at IS NOT NULL AS is_analysed,
         a.source IN (SELECT host FROM sources JOIN source_places ON source_id = id WHERE county_fips IS NOT NULL) AS is_placed
       FROM ${SELECTED} LEFT JOIN dataset_labels own ON $4 AND own.article_id = a.id AND own.dataset_id = $1)
     SELECT CASE WHEN grouping(source, topic) = 0 THEN 'outlet'
                 WHEN grouping(place_county_fips) = 0 THEN 'county' WHEN grouping(origin_name) = 0 THEN 'origin'
                 WHEN grouping(model_version) = 0 THEN 'model' ELSE 'week' END AS grouping,
       source, topic, ${weekName} AS week, place_county_fips AS "countyFips", origin_name AS "originName",
       originality, model_version AS "modelVersion", count(*) AS stories, count(selected.originality) AS judged,
       count(*) FILTER (WHERE is_analysed) AS analysed,
       count(*) FILTER (WHERE originality = 'original') AS original,
       count(*) FILTER (WHERE originality = 'wire') AS wire,
       count(*) FILTER (WHERE originality = 'reprint') AS reprint,
       count(*) FILTER (WHERE locality IS NOT NULL OR is_placed AND is_analysed) AS located,
       count(*) FILTER (WHERE locality = 'local') AS local,
       count(*) FILTER (WHERE locality IS NULL AND is_placed AND is_analysed) AS "noPlace",
       count(*) FILTER (WHERE originality = 'original' AND locality = 'local') AS "originalLocal",
       CASE WHEN grouping(model_version) = 0 THEN min(dated_at) END AS first,
       CASE WHEN grouping(model_version) = 0 THEN max(dated_at) END AS last
     FROM selected GROUP BY GROUPING SETS
       ((source, topic), (place_county_fips), (source, origin_name, originality), (model_version)${weekSet})`,
    [...selection, usesOwnLabels, hasWeeks],
  );
}

export function countBylines(sql: Sql, selection: Selection) {
  return sql.query<Pick<OutletRow, 'source' | 'bylines' | 'staffStories' | 'agencyStories'>>(
    `SELECT source, count(*) FILTER (WHERE kind = 'person' AND has_original) AS bylines,
       coalesce(sum(stories) FILTER (WHERE kind = 'staff'), 0)::int AS "staffStories",
       coalesce(sum(stories) FILTER (WHERE kind = 'agency'), 0)::int AS "agencyStories"
     FROM (SELECT a.source, kind, count(*) AS stories, bool_or(originality = 'original') AS has_original
           FROM ${SELECTED} JOIN article_authors ON article_id = a.id GROUP BY a.source, name_key, kind) names
     GROUP BY source`,
    selection,
  );
}

export function countAuthors(sql: Sql, selection: Selection) {
  return sql.query<Omit<AuthorRow, 'outlet' | 'collection'>>(
    `SELECT a.source, min(name) AS author, kind, count(*) AS stories, count(*) FILTER (WHERE originality = 'original') AS original
     FROM ${SELECTED} JOIN article_authors ON article_id = a.id GROUP BY a.source, name_key, kind ORDER BY 1, 4 DESC, 2`,
    selection,
  );
}

export interface ListedOutlet extends Pick<
  SourcePlace,
  'countyFips' | 'latitude' | 'longitude' | 'state' | 'note'
> {
  source: string;
  name: string | null;
  city: string | null;
  listedState: string | null;
  listedFrom: Date | null;
  lastDiscoveredAt: Date | null;
}

/** The dataset's outlets, and any others that its articles have. */
export function outletsOfReport(sql: Sql, datasetId: number, otherHosts: string[]): Promise<ListedOutlet[]> {
  return sql.query<ListedOutlet>(
    `SELECT host AS source, coalesce(own_name, s.name) AS name, city, s.state AS "listedState", p.state, note,
       county_fips AS "countyFips", latitude, longitude, listed_from AS "listedFrom", last_discovered_at AS "lastDiscoveredAt"
     FROM sources s LEFT JOIN source_places p ON p.source_id = s.id
       LEFT JOIN dataset_sources member ON member.source_id = s.id AND dataset_id = $1
     WHERE dataset_id IS NOT NULL OR host IN (SELECT unnest($2::text[]))`,
    [datasetId, otherHosts],
  );
}

/** Links with a date that look like stories and have given none so far. */
export function unfetchedByWeek(sql: Sql, selection: Selection) {
  return sql.query<{ week: string; missedLinks: number; waitingLinks: number }>(
    `SELECT to_char(date_trunc('week', published_at::timestamp), 'YYYY-MM-DD') AS week,
       count(*) FILTER (WHERE status <> 'discovered' AND due_at IS NULL) AS "missedLinks",
       count(*) FILTER (WHERE status = 'discovered' OR due_at IS NOT NULL) AS "waitingLinks"
     FROM dataset_links JOIN candidate_links ON id = candidate_link_id
     WHERE dataset_id = $1 AND status NOT IN ('extracted', 'not_article')
       AND published_at >= coalesce($2::timestamptz, '-infinity') AND published_at < coalesce($3::timestamptz, 'infinity')
     GROUP BY 1`,
    selection,
  );
}

export interface MonthCount extends Pick<Article, 'source' | 'archive'> {
  /** Null for the stories with no date of publication. */
  month: string | null;
  stories: number;
}

export function countByMonth(sql: Sql, selection: Selection): Promise<MonthCount[]> {
  return sql.query<MonthCount>(
    `SELECT source, archive, to_char(month, 'YYYY-MM') AS month, stories FROM (
       SELECT source, archive, date_trunc('month', published_at::timestamp) AS month, count(*) AS stories
       FROM ${SELECTED} GROUP BY 1, 2, 3) counted`,
    selection,
  );
}

export async function countUndatedCaptures(sql: Sql, datasetId: number): Promise<number> {
  const [undated] = await sql.query<{ count: number }>(
    `SELECT count(*) FROM articles JOIN dataset_links USING (candidate_link_id)
     WHERE dataset_id = $1 AND archive IS NOT NULL AND published_at IS NULL`,
    [datasetId],
  );
  return undated!.count;
}
