import type { Entity, ListedPlace } from '@sluice/news/analysis';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';

export async function deleteEntities(tx: Transaction, articleIds: number[]): Promise<void> {
  await tx.query('DELETE FROM article_entities WHERE article_id = ANY($1)', [articleIds]);
}

export async function insertEntities(
  tx: Transaction,
  entities: (Entity & { id: number; key: string })[],
): Promise<void> {
  await tx.query(
    `INSERT INTO article_entities (article_id, text, category, start_offset, end_offset, gazetteer_name, name_key,
                                   place_name, state, county_fips, latitude, longitude)
     SELECT * FROM json_to_recordset($1) r (id bigint, text text, category text, start integer, "end" integer,
                                            "gazetteerName" text, key text, "placeName" text, state text,
                                            "countyFips" text, latitude float8, longitude float8)`,
    [storableJson(entities)],
  );
}

/** Each outlet's place, and its local names as JSON text, which is also the key under which they are cached. */
export function outletsOf(sql: Sql, hosts: string[]) {
  return sql.query<ListedPlace & { host: string; gazetteerJson: string }>(
    'SELECT host, city, county, state, gazetteer::text AS "gazetteerJson" FROM sources WHERE host = ANY($1)',
    [hosts],
  );
}
