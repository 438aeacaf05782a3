import type { RollbackReport } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { removeDocuments } from '@sluice/seasons/documents';
import { forgetRuns, type SourcingRun } from '@sluice/seasons/runs';
import { SEASON_TABLE_NAMES } from '@sluice/seasons/tables';

/** For each table, the conditions under which a row of another table points at its row `own`. */
async function referrers(tx: Transaction): Promise<{ target: string; condition: string }[]> {
  return tx.query(
    `SELECT confrelid::regclass::text AS target,
            format('EXISTS (SELECT FROM %s other WHERE %s)', conrelid::regclass,
                   string_agg(format('other.%I = own.%I', theirs.attname, ours.attname), ' AND ')) AS condition
     FROM pg_constraint, unnest(conkey, confkey) AS pair (their_number, our_number),
          pg_attribute theirs, pg_attribute ours
     WHERE contype = 'f' AND confrelid = ANY($1::regclass[]) AND conrelid = ANY($1::regclass[])
       AND (theirs.attrelid, theirs.attnum) = (conrelid, their_number)
       AND (ours.attrelid, ours.attnum) = (confrelid, our_number)
     GROUP BY pg_constraint.oid, confrelid, conrelid`,
    [SEASON_TABLE_NAMES],
  );
}

/** Drops a run's ledger, and with it each row and document that no other ledger, and no remaining row, needs. */
export async function removeUnreferenced(
  tx: Transaction,
  run: SourcingRun,
  { keepDocuments }: { keepDocuments: boolean },
): Promise<Pick<RollbackReport, 'rows' | 'documents'>> {
  const documents = keepDocuments ? 0 : await removeDocuments(tx, run);
  await forgetRuns(tx, [run.id]);
  const references = await referrers(tx);
  const rows: Record<string, number> = {};
  for (const table of SEASON_TABLE_NAMES.toReversed()) {
    const isNeeded = [
      'EXISTS (SELECT FROM ledger WHERE hash = own.document_id COLLATE "default")',
      ...references.filter(({ target }) => target === table).map(({ condition }) => condition),
    ];
    const unneeded = isNeeded.map((condition) => `NOT ${condition}`).join(' AND ');
    const [deleted] = await tx.query<{ count: number }>(
      `WITH gone AS (DELETE FROM ${table} own WHERE sport = $1 AND ${unneeded} RETURNING 1) SELECT count(*) FROM gone`,
      [run.sport],
    );
    if (deleted!.count > 0) rows[table] = deleted!.count;
  }
  return { rows, documents };
}
