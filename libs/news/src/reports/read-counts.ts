import type { ReportQuery } from '@sluice/contracts';
import type { Scope } from '@sluice/news/articles';
import { outletCoverage } from '@sluice/news/health';
import type { Database, Transaction } from '@sluice/platform/database';
import {
  countAuthors,
  countBylines,
  countByMonth,
  preferHashing,
  type Selection,
  tallyArticles,
  unfetchedByWeek,
} from './report-store.js';

/** Whether a view of the report will be shown. */
export type Shows = (by: ReportQuery['by']) => boolean;

/** A smaller pool has no connection to spare, and a wait for one may time out. */
const POOL_FOR_TWO_READS = 4;

/** All that a report counts. The pass over the articles takes as long as the rest, so a server gives each a core. */
export async function readCounts(database: Database, scope: Scope, selection: Selection, shows: Shows) {
  const [, from, to] = selection;
  const hashing = <Result>(read: (tx: Transaction) => Promise<Result>) =>
    database.transaction((tx) => preferHashing(tx).then(() => read(tx)), { isLong: true });
  const tally = () =>
    hashing((tx) =>
      tallyArticles(tx, selection, { usesOwnLabels: !!scope.ownLabels, hasWeeks: shows('week') }),
    );
  const readRest = async () => ({
    coverage: await outletCoverage(database, scope.dataset!, { from, to }),
    ...(await hashing(async (tx) => ({
      bylines: shows('outlet') ? await countBylines(tx, selection) : [],
      authors: shows('author') ? await countAuthors(tx, selection) : [],
      months: shows('month') ? await countByMonth(tx, selection) : [],
      unfetched: shows('week') ? await unfetchedByWeek(tx, selection) : [],
    }))),
  });
  const isRoomy = (database.dataSource.options.poolSize ?? 1) >= POOL_FOR_TWO_READS;
  const [all, rest] = isRoomy ? await Promise.all([tally(), readRest()]) : [await tally(), await readRest()];
  return { all, ...rest };
}
