import type { EntityCategory, Interval, ReprintedStory, TrendQuery } from '@sluice/contracts';
import { type Conditions, dayOf, OUTLET_DAY, searchQuery } from '@sluice/news/articles';
import type { Sql } from '@sluice/platform/database';

/** Terms are found in so many distinct stories of a search, against so many of all stories. */
const SAMPLED = { matches: 250, others: 750 };
/** What a story is about shows in its opening, and equal lengths keep long stories from counting for more. */
const OPENING_CHARACTERS = 2000;
const MAX_REPRINTED = 10;

export interface MatchCount {
  grouping: 'period' | 'outlet' | 'county';
  /** The period's first day, the host or the FIPS code. Null for stories with no date or county. */
  key: string | null;
  stories: number;
  /** Those that wait for the processor, and so match nothing yet. */
  unsearched: number;
  /** For each search. */
  matches: number[];
}

export interface SearchFindings {
  /** Articles to read for terms: some that match, and some that do not. */
  matching: number[];
  others: number[];
  reprinted: Pick<ReprintedStory, 'storyId' | 'outlets'>[];
}

/** All that a trend counts, from one pass over the articles. */
export async function countMatches(sql: Sql, query: TrendQuery, interval: Interval, where: Conditions) {
  const flags = query.q.map((_, index) => `m${index}`);
  // IS TRUE makes each a hashed test.
  const tests = flags.map(
    (flag, index) =>
      `(a.id IN (SELECT * FROM articles_matching($${where.values.length + index + 1}))) IS TRUE AS ${flag}`,
  );
  // A hash is an order that has nothing to do with outlet or date, and is the same every time.
  const findings = flags.map(
    (flag) => `(
      WITH stories AS MATERIALIZED (SELECT story, min(id) AS id, count(*) AS copies FROM selected WHERE ${flag} GROUP BY story)
      SELECT json_build_object(
        'matching', ARRAY(SELECT id FROM stories ORDER BY hashint8(story) LIMIT ${SAMPLED.matches}),
        'others', ARRAY(SELECT id FROM background WHERE NOT ${flag}),
        'reprinted', ARRAY(
          SELECT json_build_object('storyId', story, 'outlets', count(*)) FROM (
            SELECT DISTINCT story, source FROM selected WHERE ${flag} AND (story IN (SELECT story FROM stories WHERE copies > 1)) IS TRUE) ran
          GROUP BY story HAVING count(*) > 1 ORDER BY count(*) DESC, story LIMIT ${MAX_REPRINTED})))`,
  );
  const [found] = await sql.query<{ counts: MatchCount[]; searches: SearchFindings[] }>(
    `WITH selected AS MATERIALIZED (
       SELECT a.id, a.source, place_county_fips AS county, coalesce(duplicate_of, a.id) AS story, cleaned_at IS NULL AS is_new, ${tests.join(', ')},
         CASE WHEN published_at IS NOT NULL THEN date_trunc('${interval}', ${dayOf(query)}::timestamp) END AS period
       FROM articles a WHERE ${where.sql}),
     background AS MATERIALIZED (SELECT * FROM selected ORDER BY hashint8(id) LIMIT ${SAMPLED.others}),
     counts AS (
       SELECT CASE WHEN grouping(period) = 0 THEN 'period' WHEN grouping(source) = 0 THEN 'outlet' ELSE 'county' END AS grouping,
         coalesce(to_char(period, 'YYYY-MM-DD'), source, county) AS key, count(*) AS stories,
         count(*) FILTER (WHERE is_new) AS unsearched, ARRAY[${flags.map((flag) => `count(*) FILTER (WHERE ${flag})`).join(', ')}] AS matches
       FROM selected GROUP BY GROUPING SETS (period, source, county))
     SELECT (SELECT coalesce(json_agg(counts), '[]') FROM counts) AS counts, json_build_array(${findings.join(', ')}) AS searches`,
    [...where.values, ...query.q.map(searchQuery)],
  );
  return found!;
}

export interface Opening {
  id: number;
  text: string;
  names: [key: string, text: string, category: EntityCategory][];
}

export function openingsOf(sql: Sql, ids: number[]): Promise<Opening[]> {
  return sql.query<Opening>(
    `SELECT id, substr(a.text, 1, ${OPENING_CHARACTERS}) AS text,
       (SELECT coalesce(json_agg(ARRAY[name_key, e.text, category]), '[]') FROM article_entities e
        WHERE article_id = a.id AND start_offset < ${OPENING_CHARACTERS}) AS names
     FROM articles a WHERE id = ANY($1)`,
    [ids],
  );
}

/** Each story's headline and origin, and who ran it first among the copies of every dataset. */
export function firstRuns(sql: Sql, storyIds: number[]) {
  return sql.query<Omit<ReprintedStory, 'outlets'>>(
    `SELECT origin.id AS "storyId", origin.title, first.*,
       CASE WHEN originality = 'original' THEN (SELECT coalesce(name, host) FROM sources WHERE host = origin.source)
            ELSE origin_name END AS "originName"
     FROM articles origin LEFT JOIN LATERAL (
       SELECT (SELECT coalesce(name, host) FROM sources WHERE host = a.source) AS "firstOutlet",
         to_char(${OUTLET_DAY}, 'YYYY-MM-DD') AS "firstPublishedOn"
       FROM articles a WHERE (a.id = origin.id OR a.duplicate_of = origin.id) AND a.published_at IS NOT NULL
       ORDER BY a.published_at, a.id <> origin.id, a.url LIMIT 1) first ON true
     WHERE origin.id = ANY($1)`,
    [storyIds],
  );
}
