import type { Sport } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import {
  type AnyRow,
  batchesOf,
  Contest,
  DocumentShapeError,
  type EntryKey,
  findEntries,
  GAME_TABLES,
  hasEnded,
  projectDocument,
  type Projection,
  readDocuments,
  type SeasonTableName,
  SourcingRun,
  TableWriter,
} from '@sluice/seasons';
import type { Address } from '@sluice/seasons/espn';
import { In } from 'typeorm';

/** What is left of a summary once its game's own rows are written, and how many those were. */
export interface WrittenSummary {
  projection: Projection;
  rowCount: number | null;
}

export interface ArrivedSummary extends EntryKey {
  address: Address;
  json: string | null;
}

function splitByGame<T>(byTable: Partial<Record<SeasonTableName, T>> = {}) {
  const entries = Object.entries(byTable) as [SeasonTableName, T][];
  return [true, false].map((isOfGame) =>
    Object.fromEntries(entries.filter(([table]) => GAME_TABLES.includes(table) === isOfGame)),
  );
}

/**
 * Parses summaries and writes their plays, statistics and other parts, which is most of the producer's work and needs
 * only `lockGames`. It takes those that the cascade is sure to accept, and leaves any other to it.
 */
export async function writeGameParts(tx: Transaction, sport: Sport, summaries: ArrivedSummary[]) {
  const written = new Map<string, WrittenSummary>();
  const awaited = (await findEntries(tx, summaries)).filter(({ state }) => state === 'requested');
  const runs = await tx.manager.findBy(SourcingRun, { id: In(awaited.map(({ runId }) => runId)) });
  const games = await tx.manager.findBy(Contest, {
    sport,
    id: In(summaries.map(({ address }) => address.ids.event)),
  });
  const wanted = summaries.flatMap((summary) => {
    const run = runs.find(({ id }) => id === summary.runId);
    const isAwaited = awaited.some(({ hash, runId }) => hash === summary.hash && runId === summary.runId);
    return run && !hasEnded(run) && isAwaited && games.some(({ id }) => id === summary.address.ids.event)
      ? { ...summary, run }
      : [];
  });
  for (const batch of batchesOf(wanted)) {
    const stored = await readDocuments(
      tx,
      batch.filter(({ json }) => json === null).map(({ hash }) => hash),
    );
    const writer = new TableWriter(sport);
    for (const { address, hash, json, run } of batch) {
      try {
        const { rows, replaces, ...rest } = projectDocument(address, json ?? stored.get(hash)?.body ?? '{}');
        if (rest.seasonYear !== (run.seasonYear ?? rest.seasonYear)) continue;
        const [parts, shared] = splitByGame<AnyRow[]>(rows);
        const rowCount = writer.add(address, { rows: parts, replaces, summaryTime: rest.summaryTime });
        written.set(hash, { projection: { ...rest, rows: shared }, rowCount });
      } catch (error) {
        if (!(error instanceof DocumentShapeError)) throw error;
      }
    }
    await writer.write(tx);
  }
  return written;
}
