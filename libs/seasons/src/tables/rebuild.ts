import { type Sport, SPORTS } from '@sluice/contracts';
import type { Database, Transaction } from '@sluice/platform/database';
import { addressOf } from '@sluice/seasons/espn';
import { readDocuments } from '../documents/document-store.js';
import { projectDocument, TYPES_IN_DEPENDENCY_ORDER } from '../parsers/project-document.js';
import { DocumentShapeError } from '../parsers/projection.js';
import { correctRowCounts, entriesToRebuild } from '../runs/ledger-store.js';
import { lockSports } from '../runs/run-store.js';
import { countRows } from './season-query-store.js';
import { emptyTables } from './season-table-store.js';
import { SEASON_TABLE_NAMES } from './season-tables.js';
import { TableWriter } from './table-writer.js';

const BATCH_SIZE = 100;

export interface RebuildReport {
  documents: number;
  /** Stored documents that are not what their address promises, and so gave no rows. */
  unreadable: number;
}

type Entry = Awaited<ReturnType<typeof entriesToRebuild>>[number];

async function rebuildBatch(
  tx: Transaction,
  sport: Sport,
  entries: Entry[],
  report: RebuildReport,
): Promise<void> {
  const wanted = entries.map(({ uri, years }) => ({ address: addressOf(uri)!, years }));
  const stored = await readDocuments(
    tx,
    wanted.map(({ address }) => address.hash),
    { withWithdrawn: true },
  );
  const [writer, rowCounts] = [new TableWriter(sport), new Map<string, number | null>()];
  for (const { address, years } of wanted.filter(({ address }) => stored.has(address.hash))) {
    try {
      const projection = projectDocument(address, stored.get(address.hash)!.body, () => false);
      if (!years.some((year) => year === null || year === (projection.seasonYear ?? year))) continue;
      rowCounts.set(address.hash, writer.add(address, projection));
      report.documents += 1;
    } catch (error) {
      if (!(error instanceof DocumentShapeError)) throw error;
      report.unreadable += 1;
    }
  }
  await writer.write(tx);
  await correctRowCounts(tx, rowCounts);
}

/** Makes the tables again from the documents that the ledgers name, in one transaction and with no request. */
export function rebuildTables(database: Database, onProgress: (documents: number) => void) {
  const rebuild = async (tx: Transaction) => {
    await lockSports(tx, SPORTS);
    const report = { documents: 0, unreadable: 0 };
    for (const sport of SPORTS) {
      await emptyTables(tx, sport);
      for (const type of TYPES_IN_DEPENDENCY_ORDER) {
        const entries = await entriesToRebuild(tx, sport, type);
        while (entries.length > 0) {
          await rebuildBatch(tx, sport, entries.splice(0, BATCH_SIZE), report);
          onProgress(report.documents);
        }
      }
    }
    return { ...report, rows: await countRows(tx, SEASON_TABLE_NAMES) };
  };
  return database.transaction(rebuild, { isLong: true });
}
