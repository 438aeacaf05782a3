import type { Sport } from '@sluice/contracts';
import { storableJson, type Transaction } from '@sluice/platform/database';
import {
  columnsOf,
  type TableColumn,
  MAIN_TABLES,
  SEASON_TABLE_NAMES,
  SEASON_TABLES,
  type SeasonTableName,
} from '@sluice/seasons';
import type { Address } from '@sluice/seasons/espn';
import { arrayLiteral } from './array-literal.js';
import type { Dependency, Projection, Row } from '../parsers/projection.js';

const TABLES_WITH_PLACEHOLDERS = [
  'seasons',
  'season_types',
  'venues',
  'franchises',
  'team_seasons',
  'contests',
];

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

class RowSet {
  private readonly tables = new Map<SeasonTableName, Map<string, Row>>();

  /** A later row replaces an earlier one with its key. Returns how many distinct keys `rows` has. */
  add(table: SeasonTableName, rows: Row[], key: readonly string[] = SEASON_TABLES[table].key): number {
    const known = this.tables.get(table) ?? new Map<string, Row>();
    this.tables.set(table, known);
    const keys = rows.map((row) => key.map((column) => row[column]).join('\0'));
    keys.forEach((rowKey, index) => known.set(rowKey, rows[index]!));
    return new Set(keys).size;
  }

  of(table: SeasonTableName): Row[] {
    return [...(this.tables.get(table)?.values() ?? [])];
  }
}

const entriesOf = <T>(byTable: Partial<Record<SeasonTableName, T>> = {}) =>
  Object.entries(byTable) as [SeasonTableName, T][];

/** Collects one sport's rows from many documents, and writes each table with one statement. */
export class TableWriter {
  private readonly rows = new RowSet();
  private readonly placeholders = new RowSet();
  private readonly replaced = new RowSet();
  private readonly results = new RowSet();

  constructor(private readonly sport: Sport) {}

  /** Returns how many rows the document gives its main table. */
  add({ hash, documentType }: Address, projection: Projection): number | null {
    const mainTable = MAIN_TABLES[documentType];
    let mainRows = mainTable ? 0 : null;
    for (const [table, rows] of entriesOf(projection.rows)) {
      const source = {
        document_id: hash,
        ...(TABLES_WITH_PLACEHOLDERS.includes(table) && { is_placeholder: false }),
      };
      for (const row of rows) Object.assign(row, source);
      const count = this.rows.add(table, rows);
      if (table === mainTable) mainRows = count;
    }
    for (const [table, scope] of entriesOf(projection.replaces))
      this.replaced.add(table, [scope], Object.keys(scope));
    if (projection.status) this.results.add('contests', [projection.status]);
    if (projection.score) this.results.add('competitors', [projection.score], ['contest_id', 'team_id']);
    projection.needs?.forEach((need) => this.standIn(need));
    return mainRows;
  }

  async write(tx: Transaction): Promise<void> {
    for (const table of SEASON_TABLE_NAMES) {
      await this.removeReplaced(tx, table);
      const rows = this.rows.of(table);
      await this.insert(tx, table, rows, this.onConflict(table, rows));
      await this.insert(tx, table, this.placeholders.of(table), 'ON CONFLICT DO NOTHING');
    }
    const [statuses, scores] = [this.results.of('contests'), this.results.of('competitors')];
    await this.update(tx, 'contests', statuses, ['id']);
    await this.update(tx, 'competitors', scores, ['contest_id', 'team_id']);
    const games = [...this.rows.of('contests'), ...statuses, ...scores].map(
      (row) => row.contest_id ?? row.id,
    );
    if (games.length > 0) await tx.query(SETTLE_RESULTS, [this.sport, games]);
  }

  // A placeholder never overwrites, so offering one for every dependency keeps each foreign key whole.
  private standIn({ placeholders }: Dependency): void {
    for (const [table, rows] of entriesOf(placeholders)) {
      this.placeholders.add(
        table,
        rows.map((row) => ({ ...row, is_placeholder: true })),
      );
    }
  }

  private onConflict(table: SeasonTableName, rows: Row[]): string {
    // Rows that replace others have had their keys cleared, and an insert that expects no conflict is quicker.
    if (this.replaced.of(table).length > 0) return '';
    const assignments = Object.keys(rows[0] ?? {}).map((column) => `${column} = excluded.${column}`);
    return `ON CONFLICT (sport, ${SEASON_TABLES[table].key.join(', ')})
            DO UPDATE SET ${assignments.join(', ')} WHERE ${UPDATE_ONLY_IF[table] ?? 'true'}`;
  }

  /** Sends an array for each column, which PostgreSQL reads several times faster than JSON. */
  private async insert(tx: Transaction, table: SeasonTableName, rows: Row[], onConflict: string) {
    if (rows.length === 0) return;
    if (!COLUMNS.has(table)) COLUMNS.set(table, await columnsOf(tx, table));
    const columns = COLUMNS.get(table)!.filter(({ name }) => name in rows[0]!);
    const statement = `INSERT INTO ${table} (sport, ${columns.map(({ name }) => name).join(', ')})
      SELECT $1, ${columns.map(({ type }, index) => `unnest($${index + 2}::${type}[])`).join(', ')} ${onConflict}`;
    // Each chunk is made ready while PostgreSQL stores the one before it.
    let storing: Promise<unknown> | undefined;
    for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
      const chunk = rows.slice(start, start + ROWS_PER_INSERT);
      const arrays = columns.map((column) => arrayLiteral(chunk, column));
      await storing;
      storing = tx.query(statement, [this.sport, ...arrays]);
    }
    await storing;
  }

  private async update(tx: Transaction, table: SeasonTableName, rows: Row[], by: string[]): Promise<void> {
    if (rows.length === 0) return;
    const columns = Object.keys(rows[0]!).filter((column) => !by.includes(column));
    await tx.query(
      `UPDATE ${table} own SET ${columns.map((column) => `${column} = given.${column}`).join(', ')}
       FROM json_populate_recordset(NULL::${table}, $2) given WHERE ${matching(by)}`,
      [this.sport, storableJson(rows), rows.map((row) => row[by[0]!])],
    );
  }

  private async removeReplaced(tx: Transaction, table: SeasonTableName): Promise<void> {
    const scopes = this.replaced.of(table);
    if (scopes.length === 0) return;
    const by = Object.keys(scopes[0]!);
    await tx.query(
      `DELETE FROM ${table} own USING json_populate_recordset(NULL::${table}, $2) given WHERE ${matching(by)}`,
      [this.sport, storableJson(scopes), scopes.map((scope) => scope[by[0]!])],
    );
  }
}

// The list in $3 repeats the first column, so that the planner takes the index however the table has grown.
function matching(columns: string[]): string {
  const pairs = columns.map((column) => `own.${column} = given.${column}`);
  return ['own.sport = $1', `own.${columns[0]} = ANY($3)`, ...pairs].join(' AND ');
}
