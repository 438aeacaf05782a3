import type { DocumentType, Sport } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { readDocuments } from '@sluice/seasons/documents';
import type { Address } from '@sluice/seasons/espn';
import {
  batchesOf,
  DocumentShapeError,
  projectDocument,
  type Projection,
  TableWriter,
} from '@sluice/seasons/parsers';
import type { EntryKey } from '@sluice/seasons/runs';
import { type AnyRow, Contest, GAME_TABLES, type SeasonTableName } from '@sluice/seasons/tables';
import { In } from 'typeorm';
import { type ActiveRun, ActiveRuns, follows } from './active-runs.js';
import { idOf, LedgerBatch } from './ledger-batch.js';

/** What is left of a document once its own rows are written, and how many those were. */
export interface WrittenDocument {
  projection: Projection;
  rowCount: number | null;
}

export interface ArrivedDocument extends EntryKey {
  address: Address;
  tier?: string | null;
  json: string | null;
}

type Awaited = ArrivedDocument & { run: ActiveRun };

const OWN_TABLES: SeasonTableName[] = [...GAME_TABLES, 'athletes', 'athlete_seasons'];

/** A summary's athletes play in other games too, so they are not its own. */
function split<T>(type: DocumentType, byTable: Partial<Record<SeasonTableName, T>> = {}) {
  const own = type === 'EventSummary' ? GAME_TABLES : OWN_TABLES;
  const entries = Object.entries(byTable) as [SeasonTableName, T][];
  return [true, false].map((isOwn) =>
    Object.fromEntries(entries.filter(([table]) => own.includes(table) === isOwn)),
  );
}

async function awaitedOf(tx: Transaction, ledger: LedgerBatch, documents: ArrivedDocument[]) {
  const runs = new ActiveRuns(tx);
  const awaited = new Map<string, Awaited>();
  await ledger.load(documents);
  for (const document of documents) {
    const [run, entry] = [await runs.get(document.runId), ledger.get(document)];
    const isAwaited = entry
      ? entry.isStale || entry.state === 'requested' || entry.state === 'held'
      : run?.tiers.some((tier) => tier === document.tier);
    if (run && isAwaited) awaited.set(idOf(document), { ...document, run });
  }
  return [...awaited.values()];
}

async function parse(tx: Transaction, batch: Awaited[]) {
  const stored = await readDocuments(
    tx,
    batch.filter(({ json }) => json === null).map(({ hash }) => hash),
  );
  return batch.flatMap((document) => {
    const { address, hash, run } = document;
    const json = document.json ?? stored.get(hash)?.body;
    if (json === undefined) return [];
    try {
      const projection = projectDocument(address, json, { follows: (type) => follows(run, type) });
      const year = projection.seasonYear ?? run.seasonYear;
      return year === (run.seasonYear ?? year) ? { ...document, projection } : [];
    } catch (error) {
      if (error instanceof DocumentShapeError) return [];
      throw error;
    }
  });
}

/**
 * Parses documents and writes the rows that belong to one game or athlete, which is most of the producer's work and
 * needs no lock on the ledger. It takes those that the cascade is sure to accept, and leaves any other to it.
 */
export async function writeOwnRows(tx: Transaction, sport: Sport, documents: ArrivedDocument[]) {
  const written = new Map<string, WrittenDocument>();
  const ledger = new LedgerBatch(tx);
  const awaited = await awaitedOf(tx, ledger, documents);
  const gameIds = awaited.flatMap(({ address }) => address.ids.event ?? []);
  const games = gameIds.length > 0 ? await tx.manager.findBy(Contest, { sport, id: In(gameIds) }) : [];
  const hasItsGame = ({ ids }: Address) => !ids.event || games.some(({ id }) => id === ids.event);
  for (const batch of batchesOf(awaited.filter(({ address }) => hasItsGame(address)))) {
    const parsed = await parse(tx, batch);
    await ledger.load(
      parsed.flatMap(({ runId, projection }) =>
        (projection.needs ?? []).map(({ address }) => ({ runId, hash: address.hash })),
      ),
    );
    const writer = new TableWriter(sport);
    for (const document of parsed) {
      const { address, runId } = document;
      const { rows, replaces, ...rest } = document.projection;
      const isReady = (rest.needs ?? []).every((need) => {
        const entry = ledger.get({ runId, hash: need.address.hash });
        return entry?.state === 'processed' && !entry.isStale && hasItsGame(need.address);
      });
      if (!isReady) continue;
      const [own, shared] = split<AnyRow[]>(address.documentType, rows);
      // A game is known to be there, and offering its placeholder would wait for whoever is setting its score.
      const needs = address.ids.event ? [] : rest.needs;
      const rowCount = writer.add(address, { rows: own, replaces, needs, summaryTime: rest.summaryTime });
      written.set(idOf(document), { projection: { ...rest, rows: shared }, rowCount });
    }
    await writer.write(tx);
  }
  return written;
}
