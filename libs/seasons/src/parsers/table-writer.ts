import type { Sport } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import type { Address, Api } from '@sluice/seasons/espn';
import {
  type AnyRow,
  GAME_TABLES,
  hasPlaceholders,
  insertPlaceholders,
  keyOf,
  MAIN_TABLES,
  SEASON_TABLE_NAMES,
  type SeasonTableName,
  settleResults,
  updateResults,
  writeRows,
} from '@sluice/seasons/tables';
import type { Projection } from './projection.js';

/** Among rows of one API with one key, the highest stands: the latest game's, or the latest season's. */
const precedenceOf = ({ summaryTime, documentId, asOfSeason }: AnyRow) =>
  summaryTime ? `${summaryTime as string} ${documentId as string}` : Number(asOfSeason ?? 0);

class RowSet {
  private readonly tables = new Map<SeasonTableName, Map<string, AnyRow>>();

  /** Returns how many distinct keys `rows` has. */
  add(table: SeasonTableName, rows: AnyRow[], key: readonly string[] = keyOf(table)): number {
    const known = this.tables.get(table) ?? new Map<string, AnyRow>();
    this.tables.set(table, known);
    const keys = rows.map((row) => key.map((column) => row[column]).join('\0'));
    keys.forEach((rowKey, index) => {
      const row = rows[index]!;
      const rival = known.get(rowKey);
      if (!rival || precedenceOf(row) >= precedenceOf(rival)) known.set(rowKey, row);
    });
    return new Set(keys).size;
  }

  of(table: SeasonTableName): AnyRow[] {
    return [...(this.tables.get(table)?.values() ?? [])];
  }
}

const changesOf = (api: Api) => ({ api, rows: new RowSet(), replaced: new RowSet(), results: new RowSet() });

const entriesOf = <T>(byTable: Partial<Record<SeasonTableName, T>> = {}) =>
  Object.entries(byTable) as [SeasonTableName, T][];

const SIDE = ['contestId', 'teamId'];

/**
 * Collects one sport's rows from many documents, and writes each table in bulk. The tables come out the same in
 * whatever order and batches the documents arrive: a row of the core API beats a summary's, and any beats a placeholder.
 */
export class TableWriter {
  private readonly changes = { core: changesOf('core'), site: changesOf('site') };
  private readonly placeholders = new RowSet();

  constructor(private readonly sport: Sport) {}

  /** Returns how many rows the document is counted by. */
  add({ hash, documentType, api }: Address, projection: Projection): number | null {
    const changes = this.changes[api];
    const counted = documentType === 'EventSummary' ? GAME_TABLES : [MAIN_TABLES[documentType]];
    let count = 0;
    for (const [table, rows] of entriesOf<AnyRow[]>(projection.rows)) {
      const origin = {
        documentId: hash,
        summaryTime: projection.summaryTime ?? null,
        ...(hasPlaceholders(table) && { isPlaceholder: false }),
      };
      for (const row of rows) Object.assign(row, origin);
      const distinct = changes.rows.add(table, rows);
      if (counted.includes(table)) count += distinct;
    }
    for (const [table, scope] of entriesOf<AnyRow>(projection.replaces))
      changes.replaced.add(table, [scope], Object.keys(scope));
    if (projection.status) changes.results.add('contests', [projection.status]);
    changes.results.add('competitors', projection.scores ?? [], SIDE);
    // A placeholder never overwrites, so offering one for every dependency keeps each foreign key whole.
    for (const { placeholders } of [projection, ...(projection.needs ?? [])]) {
      for (const [table, rows] of entriesOf<AnyRow[]>(placeholders))
        this.placeholders.add(
          table,
          rows.map((row) => ({ ...row, isPlaceholder: true })),
        );
    }
    return counted[0] ? count : null;
  }

  async write(tx: Transaction): Promise<void> {
    const { sport } = this;
    const both = Object.values(this.changes);
    for (const table of SEASON_TABLE_NAMES) {
      for (const { api, rows, replaced } of both)
        await writeRows(tx, { sport, table, api }, rows.of(table), replaced.of(table));
      await insertPlaceholders(tx, { sport, table }, this.placeholders.of(table));
    }
    const games: AnyRow[] = [];
    for (const { api, rows, results } of both) {
      await updateResults(tx, { sport, table: 'contests', api }, results.of('contests'), ['id']);
      await updateResults(tx, { sport, table: 'competitors', api }, results.of('competitors'), SIDE);
      games.push(...rows.of('contests'), ...results.of('contests'), ...results.of('competitors'));
    }
    if (games.length > 0)
      await settleResults(
        tx,
        sport,
        games.map((row) => row.contestId ?? row.id),
      );
  }
}
