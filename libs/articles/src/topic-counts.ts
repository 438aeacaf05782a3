import type { TopicCountQuery, TopicLabel } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { conditionsOf, DATED_AT } from './article-conditions.js';

export interface TopicCount {
  period: string;
  source: string;
  label: TopicLabel;
  articles: number;
}

/** Labelled articles by period, outlet and topic. A period is named by its first day in UTC. */
export async function countTopics(database: Database, query: TopicCountQuery): Promise<TopicCount[]> {
  const where = await conditionsOf(database, query, 'all');
  const [interval, periods, outlets] = [1, 2, 3].map((offset) => `$${where.values.length + offset}`);
  return database.transaction(async (tx) => {
    // The planner expects a group for each article, and so would sort them all instead of hashing.
    await tx.query(`SET LOCAL enable_sort = off; SET LOCAL work_mem = '32MB'`);
    return tx.query<TopicCount>(
      `WITH matching AS MATERIALIZED (
         SELECT date_trunc(${interval}, ${DATED_AT} AT TIME ZONE 'UTC') AS start, a.source, a.primary_label AS label
         FROM articles a WHERE a.primary_label IS NOT NULL AND ${where.sql}),
       latest AS (SELECT DISTINCT start FROM matching ORDER BY start DESC LIMIT ${periods}),
       recent AS NOT MATERIALIZED (SELECT * FROM matching WHERE start >= (SELECT min(start) FROM latest)),
       busiest AS (SELECT source FROM recent GROUP BY source ORDER BY count(*) DESC, source LIMIT ${outlets}),
       counts AS MATERIALIZED (
         SELECT start, source, label, count(*) AS articles FROM recent
         WHERE (source IN (SELECT source FROM busiest)) IS TRUE GROUP BY 1, 2, 3)
       SELECT to_char(start, 'YYYY-MM-DD') AS period, source, label, articles FROM counts
       ORDER BY start, source COLLATE "C", label COLLATE "C"`,
      [...where.values, query.interval, query.periods ?? null, query.outlets ?? null],
    );
  });
}
