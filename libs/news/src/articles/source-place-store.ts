import type { ListedPlace, OutletLocation } from '@sluice/news/analysis';
import { type Database, storableJson } from '@sluice/platform/database';
import { queueOutletStep } from './article-task-store.js';

type Locate = (outlets: ListedPlace[]) => OutletLocation[] | Promise<OutletLocation[]>;

/**
 * Locates the outlets that are new or whose list has changed, and has the articles of the latter placed again.
 * `locate` is called only if there are any, since it loads the gazetteer.
 */
export async function locateSources(
  database: Database,
  locate: Locate,
  { onlyWithArticles = false } = {},
): Promise<void> {
  const stale = await database.query<ListedPlace & { id: number; host: string; hasMoved: boolean }>(
    `SELECT s.id, host, city, county, s.state, p.source_id IS NOT NULL AS "hasMoved"
     FROM sources s LEFT JOIN source_places p ON p.source_id = s.id
     WHERE p.listed IS DISTINCT FROM ARRAY[city, county, s.state]
       AND (NOT $1 OR (SELECT true FROM articles WHERE source = host LIMIT 1)) ORDER BY s.id`,
    [onlyWithArticles],
  );
  if (stale.length === 0) return;
  const rows = (await locate(stale)).map(({ place, state, note }, i) => {
    const { id, ...listed } = stale[i]!;
    return { id, listed: [listed.city, listed.county, listed.state], ...place, state, note };
  });
  await database.transaction(async (tx) => {
    await tx.query(
      `INSERT INTO source_places (source_id, listed, name, state, county_fips, latitude, longitude, note)
       SELECT * FROM json_to_recordset($1) r (id integer, listed text[], name text, state text, "countyFips" text,
                                              latitude float8, longitude float8, note text)
       WHERE id IN (SELECT id FROM sources)
       ON CONFLICT (source_id) DO UPDATE SET listed = excluded.listed, name = excluded.name, state = excluded.state,
         county_fips = excluded.county_fips, latitude = excluded.latitude, longitude = excluded.longitude, note = excluded.note`,
      [storableJson(rows)],
    );
    const moved = stale.filter(({ hasMoved }) => hasMoved).map(({ host }) => host);
    if (moved.length > 0) await queueOutletStep(tx, moved, 'entities');
  });
}
