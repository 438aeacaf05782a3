import { type Sport, SPORTS } from '@sluice/contracts';
import type { Database, Transaction } from '@sluice/platform/database';
import { readDocuments, teamsOfCoaches } from '@sluice/seasons/documents';
import { addressOf } from '@sluice/seasons/espn';
import {
  batchesOf,
  DocumentShapeError,
  projectDocument,
  TableWriter,
  TYPES_IN_DEPENDENCY_ORDER,
} from '@sluice/seasons/parsers';
import { findGameGaps, recordGameGaps, seasonsOfRun, updateRatings } from '@sluice/seasons/reports';
import { correctRowCounts, entriesToRebuild, lockSports, runsWithLedgers } from '@sluice/seasons/runs';
import { countRows, emptyTables, SEASON_TABLE_NAMES } from '@sluice/seasons/tables';

interface StoredEntry {
  uri: string;
  /** The seasons that want it. Null takes any. */
  years?: (number | null)[];
}

/** Reads stored documents into the tables again. Returns how many gave rows, and how many could not be read. */
export async function projectStored(
  tx: Transaction,
  sport: Sport,
  entries: StoredEntry[],
  onBatch = (_read: number) => {},
) {
  const counts = { documents: 0, unreadable: 0 };
  for (const batch of batchesOf(entries.map((entry) => ({ ...entry, address: addressOf(entry.uri)! })))) {
    const addresses = batch.map(({ address }) => address);
    const stored = await readDocuments(
      tx,
      addresses.map(({ hash }) => hash),
      { withWithdrawn: true },
    );
    const context = { follows: () => false, teamsOfCoaches: await teamsOfCoaches(tx, addresses) };
    const writer = new TableWriter(sport);
    const rowCounts = new Map<string, number | null>();
    for (const { address, years = [null] } of batch) {
      const document = stored.get(address.hash);
      if (!document) continue;
      try {
        const projection = projectDocument(address, document.body, {
          ...context,
          seasonYear: years.length === 1 ? years[0] : null,
        });
        if (!years.some((year) => year === null || year === (projection.seasonYear ?? year))) continue;
        rowCounts.set(address.hash, writer.add(address, projection));
        counts.documents += 1;
      } catch (error) {
        if (!(error instanceof DocumentShapeError)) throw error;
        counts.unreadable += 1;
      }
    }
    await writer.write(tx);
    await correctRowCounts(tx, rowCounts);
    onBatch(counts.documents);
  }
  return counts;
}

/** Makes the tables again from the documents that the ledgers name, in one transaction and with no request. */
export function rebuildTables(database: Database, onProgress: (documents: number) => void) {
  const rebuild = async (tx: Transaction) => {
    await lockSports(tx, SPORTS);
    let documents = 0;
    let unreadable = 0;
    for (const sport of SPORTS) {
      await emptyTables(tx, sport);
      for (const type of TYPES_IN_DEPENDENCY_ORDER) {
        const counts = await projectStored(tx, sport, await entriesToRebuild(tx, sport, type), (read) =>
          onProgress(documents + read),
        );
        documents += counts.documents;
        unreadable += counts.unreadable;
      }
    }
    for (const run of await runsWithLedgers(tx)) {
      await recordGameGaps(tx, run, await findGameGaps(tx, run));
      await updateRatings(tx, run.sport, await seasonsOfRun(tx, run.id, run.sport));
    }
    return { documents, unreadable, rows: await countRows(tx, SEASON_TABLE_NAMES) };
  };
  return database.transaction(rebuild, { isLong: true });
}
