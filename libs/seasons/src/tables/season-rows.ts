import type { Sport } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { SEASON_TABLES, type SeasonTableName } from './season-tables.js';

const PAGE_ROWS = 20_000;

export interface TableColumn {
  name: string;
  /** PostgreSQL's name for it, such as `text` or `int4`. */
  type: string;
}

export function columnsOf(sql: Sql, table: SeasonTableName): Promise<TableColumn[]> {
  return sql.query(
    `SELECT attname::text AS name, typname::text AS type FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    [table],
  );
}

/** A season's rows in key order, a page at a time, so that memory stays flat and no transaction stays open. */
export async function* pagesOfSeason(sql: Sql, table: SeasonTableName, sport: Sport, year: number) {
  const { key, ofSeason } = SEASON_TABLES[table];
  // A date has no time zone, and JavaScript's Date would give it one.
  const selected = (await columnsOf(sql, table)).map(({ name, type }) =>
    type === 'date' ? `${name}::text` : name,
  );
  const afterLast = `AND (sport, ${key.join(', ')}) > ($1, ${key.map((_, index) => `$${index + 3}`).join(', ')})`;
  for (let last: unknown[] = []; ;) {
    const rows = await sql.query(
      `SELECT ${selected.join(', ')} FROM ${table} WHERE sport = $1 AND ${ofSeason} ${last.length > 0 ? afterLast : ''}
       ORDER BY sport, ${key.join(', ')} LIMIT ${PAGE_ROWS}`,
      [sport, year, ...last],
    );
    if (rows.length > 0) yield rows;
    if (rows.length < PAGE_ROWS) return;
    last = key.map((column) => rows.at(-1)![column]);
  }
}
