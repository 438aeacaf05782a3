import type { Sport } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import type { Address } from '@sluice/seasons/espn';
import type { Dependency, Projection } from '../parsers/projection.js';
import { ReferencedRow } from './season-row.js';
import { type AnyRow, deleteRows, insertRows, settleResults, updateRows } from './season-table-store.js';
import {
  keyOf,
  MAIN_TABLES,
  SEASON_TABLE_NAMES,
  SEASON_TABLES,
  type SeasonTableName,
} from './season-tables.js';

class RowSet {
  private readonly tables = new Map<SeasonTableName, Map<string, AnyRow>>();

  /** A later row replaces an earlier one with its key, unless it is of an older season. Returns how many distinct keys `rows` has. */
  add(table: SeasonTableName, rows: AnyRow[], key: readonly string[] = keyOf(table)): number {
    const known = this.tables.get(table) ?? new Map<string, AnyRow>();
    this.tables.set(table, known);
    const keys = rows.map((row) => key.map((column) => row[column]).join('\0'));
    keys.forEach((rowKey, index) => {
      const [row, rival] = [rows[index]!, known.get(rowKey)];
      if (Number(row.asOfSeason ?? 0) >= Number(rival?.asOfSeason ?? 0)) known.set(rowKey, row);
    });
    return new Set(keys).size;
  }

  of(table: SeasonTableName): AnyRow[] {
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
    for (const [table, rows] of entriesOf<AnyRow[]>(projection.rows)) {
      const source = {
        documentId: hash,
        ...(SEASON_TABLES[table].entity.prototype instanceof ReferencedRow && { isPlaceholder: false }),
      };
      for (const row of rows) Object.assign(row, source);
      const count = this.rows.add(table, rows);
      if (table === mainTable) mainRows = count;
    }
    for (const [table, scope] of entriesOf<AnyRow>(projection.replaces))
      this.replaced.add(table, [scope], Object.keys(scope));
    if (projection.status) this.results.add('contests', [projection.status]);
    if (projection.score) this.results.add('competitors', [projection.score], ['contestId', 'teamId']);
    projection.needs?.forEach((need) => this.standIn(need));
    return mainRows;
  }

  async write(tx: Transaction): Promise<void> {
    const { sport } = this;
    for (const table of SEASON_TABLE_NAMES) {
      const [target, replaced] = [{ sport, table }, this.replaced.of(table)];
      await deleteRows(tx, target, replaced);
      // Rows that replace others have had their keys cleared, and an insert that expects no conflict is quicker.
      await insertRows(tx, target, this.rows.of(table), replaced.length > 0 ? 'fail' : 'update');
      await insertRows(tx, target, this.placeholders.of(table), 'skip');
    }
    const [statuses, scores] = [this.results.of('contests'), this.results.of('competitors')];
    await updateRows(tx, { sport, table: 'contests' }, statuses, ['id']);
    await updateRows(tx, { sport, table: 'competitors' }, scores, ['contestId', 'teamId']);
    const games = [...this.rows.of('contests'), ...statuses, ...scores].map((row) => row.contestId ?? row.id);
    if (games.length > 0) await settleResults(tx, sport, games);
  }

  // A placeholder never overwrites, so offering one for every dependency keeps each foreign key whole.
  private standIn({ placeholders }: Dependency): void {
    for (const [table, rows] of entriesOf<AnyRow[]>(placeholders)) {
      this.placeholders.add(
        table,
        rows.map((row) => ({ ...row, isPlaceholder: true })),
      );
    }
  }
}
