import type { Page, PageQuery, Sport } from '@sluice/contracts';
import { snakeCase, type Sql } from '@sluice/platform/database';
import type { SeasonRow } from './season-row.js';
import { keyOf, SEASON_TABLES, type SeasonTableName } from './season-tables.js';

const PAGE_ROWS = 20_000;

export interface TableColumn {
  name: string;
  /** PostgreSQL's name for it, such as `text` or `int4`. */
  type: string;
}

export function columnsIn(sql: Sql, table: SeasonTableName): Promise<TableColumn[]> {
  return sql.query(
    `SELECT attname::text AS name, typname::text AS type FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    [table],
  );
}

/** A season's rows in key order, a page at a time, so that memory stays flat and no transaction stays open. */
export async function* pagesOfSeason(sql: Sql, table: SeasonTableName, sport: Sport, year: number) {
  const [key, { ofSeason }] = [keyOf(table).map(snakeCase), SEASON_TABLES[table]];
  // A date has no time zone, and JavaScript's Date would give it one.
  const selected = (await columnsIn(sql, table)).map(({ name, type }) =>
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

export const camelCase = (name: string) => name.replace(/_(.)/g, (_, first: string) => first.toUpperCase());

/** `filters` are SQL conditions, each with `?` for its value. One whose value is undefined is left out. */
export async function pageOfTable(
  sql: Sql,
  table: SeasonTableName,
  filters: Record<string, unknown>,
  order: string,
  { page, pageSize }: PageQuery,
): Promise<Page<Record<string, unknown>>> {
  const given = Object.entries(filters).filter(([, value]) => value !== undefined);
  const from = `FROM ${table} WHERE ${given.map(([condition], index) => condition.replace('?', () => `$${index + 1}`)).join(' AND ')}`;
  const values = given.map(([, value]) => value);
  const rows = await sql.query(
    `SELECT * ${from} ORDER BY ${order} LIMIT ${pageSize} OFFSET ${(page - 1) * pageSize}`,
    values,
  );
  const [counted] = await sql.query<{ count: number }>(`SELECT count(*) ${from}`, values);
  const items = rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [camelCase(name), value])),
  );
  return { items, total: counted!.count, page, pageSize };
}

export async function countRows(
  sql: Sql,
  tables: readonly SeasonTableName[],
): Promise<Record<string, number>> {
  const rows: Record<string, number> = {};
  for (const table of tables) rows[table] = await sql.manager.count<SeasonRow>(SEASON_TABLES[table].entity);
  return rows;
}
