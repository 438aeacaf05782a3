import { type Sport, SPORTS } from '@sluice/contracts';
import type { Database, Transaction } from '@sluice/platform/database';
import { lockSports, readDocuments, SEASON_TABLE_NAMES } from '@sluice/seasons';
import { addressOf } from '@sluice/seasons/espn';
import { projectDocument, TYPES_IN_DEPENDENCY_ORDER } from '../parsers/project-document.js';
import { DocumentShapeError } from '../parsers/projection.js';
import { entriesToRebuild } from '../runs/ledger-store.js';
import { countRows } from './season-query-store.js';
import { emptyTables } from './season-table-store.js';
import { TableWriter } from './table-writer.js';

const BATCH_SIZE = 100;

const followsNothing = () => false;

async function rebuildSport(
  tx: Transaction,
  sport: Sport,
  onBatch: (documents: number) => void,
): Promise<void> {
  await emptyTables(tx, sport);
  for (const type of TYPES_IN_DEPENDENCY_ORDER) {
    const entries = await entriesToRebuild(tx, sport, type);
    for (let start = 0; start < entries.length; start += BATCH_SIZE) {
      const addresses = entries.slice(start, start + BATCH_SIZE).flatMap(({ uri }) => addressOf(uri) ?? []);
      const stored = await readDocuments(
        tx,
        addresses.map(({ hash }) => hash),
      );
      const writer = new TableWriter(sport);
      for (const address of addresses.filter(({ hash }) => stored.has(hash))) {
        try {
          writer.add(address, projectDocument(address, stored.get(address.hash)!.body, followsNothing));
        } catch (error) {
          // Verification reports the rows that are then missing.
          if (!(error instanceof DocumentShapeError)) throw error;
        }
      }
      await writer.write(tx);
      onBatch(stored.size);
    }
  }
}

/** Makes the tables again from the documents that the ledgers name, in one transaction and with no request. */
export function rebuildTables(database: Database, onProgress: (documents: number) => void) {
  const rebuild = async (tx: Transaction) => {
    await lockSports(tx, SPORTS);
    let documents = 0;
    for (const sport of SPORTS) await rebuildSport(tx, sport, (more) => onProgress((documents += more)));
    return { documents, rows: await countRows(tx, SEASON_TABLE_NAMES) };
  };
  return database.transaction(rebuild, { isLong: true });
}
