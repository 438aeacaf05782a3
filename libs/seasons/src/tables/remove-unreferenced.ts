import type { RollbackReport } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import type { SourcingRun } from '../runs/sourcing-run.entity.js';
import { SEASON_TABLE_NAMES } from './season-tables.js';

/** For each table, the conditions under which a row of another table points at its row `own`. */
async function referrers(tx: Transaction): Promise<{ target: string; condition: string }[]> {
  return tx.query(
    `SELECT confrelid::regclass::text AS target,
            format('EXISTS (SELECT FROM %s other WHERE %s)', conrelid::regclass,
                   string_agg(format('other.%I = own.%I', theirs.attname, ours.attname), ' AND ')) AS condition
     FROM pg_constraint, unnest(conkey, confkey) AS pair (their_number, our_number),
          pg_attribute theirs, pg_attribute ours
     WHERE contype = 'f' AND confrelid = ANY($1::regclass[])
       AND (theirs.attrelid, theirs.attnum) = (conrelid, their_number)
       AND (ours.attrelid, ours.attnum) = (confrelid, our_number)
     GROUP BY pg_constraint.oid, confrelid, conrelid`,
    [SEASON_TABLE_NAMES],
  );
}

async function countDeleted(tx: Transaction, statement: string, values: unknown[]): Promise<number> {
  const [deleted] = await tx.query<{ count: number }>(
    `WITH gone AS (${statement} RETURNING 1) SELECT count(*) FROM gone`,
    values,
  );
  return deleted!.count;
}

/** Listings are in no ledger. Those of a season go with its last run, and those of a league with the league's. */
async function removeDocuments(tx: Transaction, run: SourcingRun): Promise<number> {
  await tx.query(
    `DELETE FROM document_addresses address
     WHERE NOT EXISTS (SELECT FROM ledger WHERE ledger.hash = address.hash AND run_id <> $1)
       AND (EXISTS (SELECT FROM ledger WHERE ledger.hash = address.hash)
            OR source_url_hash IN (
              SELECT source_url_hash FROM documents
              WHERE sport = $2 AND page_index > 0 AND (season_year IS NULL OR season_year = $3)
                AND NOT EXISTS (
                  SELECT FROM sourcing_runs other WHERE other.sport = $2 AND other.state <> 'rolledBack'
                    AND (documents.season_year IS NULL OR other.season_year = $3))))`,
    [run.id, run.sport, run.seasonYear],
  );
  // A document's own address keeps it only while a ledger names that address or an alias still leads to it.
  const isKept = `EXISTS (SELECT FROM document_addresses address
    WHERE address.source_url_hash = documents.source_url_hash
      AND (address.hash <> address.source_url_hash OR documents.source_url_hash <> ALL($2)))`;
  const aliased = await tx.query<{ hash: string }>(
    `SELECT hash FROM document_addresses own JOIN documents USING (source_url_hash)
     WHERE hash = source_url_hash AND sport = $1 AND season_year IS NOT DISTINCT FROM $2 AND page_index = 0
       AND document_type <> 'Other' AND NOT EXISTS (SELECT FROM ledger WHERE ledger.hash = own.hash)`,
    [run.sport, run.seasonYear],
  );
  const removed = await countDeleted(
    tx,
    `DELETE FROM documents WHERE sport = $1 AND NOT ${isKept}
       AND NOT EXISTS (SELECT FROM fetch_jobs WHERE hash = documents.source_url_hash)`,
    [run.sport, aliased.map(({ hash }) => hash)],
  );
  await tx.query(`DELETE FROM document_addresses address WHERE source_url_hash IS NOT NULL
    AND NOT EXISTS (SELECT FROM documents WHERE documents.source_url_hash = address.source_url_hash)`);
  return removed;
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
    const count = await countDeleted(tx, `DELETE FROM ${table} own WHERE sport = $1 AND ${unneeded}`, [
      run.sport,
    ]);
    if (count > 0) rows[table] = count;
  }
  return { rows, documents };
}

export async function forgetRuns(tx: Transaction, runIds: string[]): Promise<void> {
  for (const table of ['ledger', 'tier_items', 'listing_failures']) {
    await tx.query(`DELETE FROM ${table} WHERE run_id = ANY($1)`, [runIds]);
  }
}
