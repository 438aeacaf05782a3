import type { Sport } from '@sluice/contracts';
import { snakeCase, storableJson, type Transaction } from '@sluice/platform/database';
import { arrayLiteral } from './array-literal.js';
import { columnsIn, type TableColumn } from './season-query-store.js';
import type { SeasonRow } from './season-row.js';
import { keyOf, SEASON_TABLE_NAMES, SEASON_TABLES, type SeasonTableName } from './season-tables.js';

/** The only code that writes the season tables. Rows come with their entities' property names. */
export type AnyRow = Record<string, unknown>;

interface Target {
  sport: Sport;
  table: SeasonTableName;
}

/** An athlete is in many seasons. The latest one's details stand, in whatever order they arrive. */
const UPDATE_ONLY_IF: Partial<Record<SeasonTableName, string>> = {
  athletes: 'coalesce(excluded.as_of_season, 0) >= coalesce(athletes.as_of_season, 0)',
};

/** A game that was called off, or has not begun, has no result, whatever its score documents say. */
const SETTLE_RESULTS = `
  WITH sides AS (
    UPDATE competitors side SET
      score = CASE WHEN game.state IS NULL OR game.state = 'in' OR game.is_completed THEN reported_score END,
      is_winner = CASE WHEN game.state IS NULL OR game.is_completed THEN reported_winner END
    FROM contests game
    WHERE game.sport = $1 AND game.id = ANY($2) AND side.sport = $1 AND side.contest_id = game.id
    RETURNING contest_id, home_away, team_id, score, is_winner)
  UPDATE contests SET home_score = result.home, away_score = result.away, winner_team_id = result.winner
  FROM (SELECT contest_id, min(score) FILTER (WHERE home_away = 'home') AS home,
               min(score) FILTER (WHERE home_away = 'away') AS away, min(team_id) FILTER (WHERE is_winner) AS winner
        FROM sides GROUP BY contest_id) result
  WHERE sport = $1 AND id = ANY($2) AND id = result.contest_id`;

const COLUMNS = new Map<SeasonTableName, TableColumn[]>();
const ROWS_PER_INSERT = 1000;

function onConflict(table: SeasonTableName, names: string[], action: 'update' | 'skip' | 'fail'): string {
  if (action !== 'update') return action === 'skip' ? 'ON CONFLICT DO NOTHING' : '';
  return `ON CONFLICT (sport, ${keyOf(table).map(snakeCase).join(', ')})
          DO UPDATE SET ${names.map((name) => `${name} = excluded.${name}`).join(', ')} WHERE ${UPDATE_ONLY_IF[table] ?? 'true'}`;
}

/** Sends an array for each column, which PostgreSQL reads several times faster than JSON. The first row names the columns. */
export async function insertRows(
  tx: Transaction,
  { sport, table }: Target,
  rows: AnyRow[],
  ifPresent: 'update' | 'skip' | 'fail',
) {
  if (rows.length === 0) return;
  if (!COLUMNS.has(table)) COLUMNS.set(table, await columnsIn(tx, table));
  const columns = Object.keys(rows[0]!).map((property) => {
    const column = COLUMNS.get(table)!.find(({ name }) => name === snakeCase(property));
    if (!column) throw new Error(`The table ${table} has no column for ${property}.`);
    return { ...column, property };
  });
  const names = columns.map(({ name }) => name);
  const statement = `INSERT INTO ${table} (sport, ${names.join(', ')})
    SELECT $1, ${columns.map(({ type }, index) => `unnest($${index + 2}::${type}[])`).join(', ')}
    ${onConflict(table, names, ifPresent)}`;
  // Each chunk is made ready while PostgreSQL stores the one before it.
  let storing: Promise<unknown> | undefined;
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const chunk = rows.slice(start, start + ROWS_PER_INSERT);
    const arrays = columns.map(({ property, type }) => arrayLiteral(chunk, property, type));
    await storing;
    storing = tx.query(statement, [sport, ...arrays]);
  }
  await storing;
}

/** Joins `own` to the given rows on some properties. $3 repeats the first, so that the planner takes the index. */
function matching({ sport, table }: Target, rows: AnyRow[], by: string[]) {
  const pairs = by.map(snakeCase).map((column) => `own.${column} = given.${column}`);
  const given = rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [snakeCase(name), value])),
  );
  return {
    clause: `json_populate_recordset(NULL::${table}, $2) given
      WHERE own.sport = $1 AND own.${snakeCase(by[0]!)} = ANY($3) AND ${pairs.join(' AND ')}`,
    values: [sport, storableJson(given), rows.map((row) => row[by[0]!])],
  };
}

export async function updateRows(
  tx: Transaction,
  target: Target,
  rows: AnyRow[],
  by: string[],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.keys(rows[0]!)
    .filter((property) => !by.includes(property))
    .map(snakeCase);
  const { clause, values } = matching(target, rows, by);
  await tx.query(
    `UPDATE ${target.table} own SET ${columns.map((column) => `${column} = given.${column}`).join(', ')} FROM ${clause}`,
    values,
  );
}

export async function deleteRows(tx: Transaction, target: Target, scopes: AnyRow[]): Promise<void> {
  if (scopes.length === 0) return;
  const { clause, values } = matching(target, scopes, Object.keys(scopes[0]!));
  await tx.query(`DELETE FROM ${target.table} own USING ${clause}`, values);
}

export async function settleResults(tx: Transaction, sport: Sport, contestIds: unknown[]): Promise<void> {
  await tx.query(SETTLE_RESULTS, [sport, contestIds]);
}

export async function emptyTables(tx: Transaction, sport: Sport): Promise<void> {
  for (const table of SEASON_TABLE_NAMES.toReversed())
    await tx.manager.delete<SeasonRow>(SEASON_TABLES[table].entity, { sport });
}
