import type { Sql, Transacting, Transaction } from '@sluice/platform/database';

/*
 * Triggers note each change of a link by adding a row, so writers never wait for each other. The view
 * `current_link_counts` is the stored counts plus those changes, and so is true in any snapshot, whoever wrote the links.
 * Folding the changes into the stored counts only keeps that view quick.
 */

const CHANGES_WORTH_FOLDING = 500;
const CHANGES_PER_FOLD = 100_000;
const BYTES_WORTH_FREEING = 8 * 2 ** 20;
const CHANGED_LINKS =
  '(SELECT link_id FROM link_changes UNION ALL SELECT link_id FROM member_changes) changes';

async function needsFolding(sql: Sql): Promise<boolean> {
  const more = await sql.query(
    `SELECT FROM ${CHANGED_LINKS} WHERE current_setting('transaction_read_only') = 'off' OFFSET $1 LIMIT 1`,
    [CHANGES_WORTH_FOLDING],
  );
  return more.length > 0;
}

/** Takes all the changes of some links. False if another process is at it. */
async function foldSome(tx: Transaction): Promise<boolean> {
  const turn = await tx.query(`SELECT WHERE pg_try_advisory_xact_lock(hashtextextended('link-counts', 0))`);
  if (turn.length === 0) return false;
  const [last] = await tx.query<{ id: number }>(
    `SELECT max(link_id) AS id FROM (SELECT link_id FROM ${CHANGED_LINKS} ORDER BY link_id LIMIT $1) first`,
    [CHANGES_PER_FOLD],
  );
  const folded = await tx.query<{ isEmpty: boolean }>(
    `WITH states AS (DELETE FROM link_changes WHERE link_id <= $1), members AS (DELETE FROM member_changes WHERE link_id <= $1)
     INSERT INTO link_counts AS stored
     SELECT dataset_id, source, status, cause, is_due, sum(links) FROM link_count_changes WHERE link_id <= $1
     GROUP BY 1, 2, 3, 4, 5 HAVING sum(links) <> 0
     ON CONFLICT (dataset_id, source, status, cause, is_due) DO UPDATE SET links = stored.links + excluded.links
     RETURNING links = 0 AS "isEmpty"`,
    [last!.id],
  );
  if (folded.some(({ isEmpty }) => isEmpty)) await tx.query('DELETE FROM link_counts WHERE links = 0');
  return true;
}

/** A reader scans these tables whole, so the room that a burst of changes took must be given back. */
async function freeRoom(sql: Sql): Promise<void> {
  const swollen = await sql.query<{ name: string }>(
    `SELECT name FROM unnest(ARRAY['link_changes', 'member_changes']) name WHERE pg_relation_size(name::regclass) > $1`,
    [BYTES_WORTH_FREEING],
  );
  for (const { name } of swollen) await sql.query(`VACUUM (SKIP_LOCKED) ${name}`);
}

/** Folds the changes into the stored counts, if there are many and the database may be written. */
export async function foldLinkCounts(database: Transacting): Promise<void> {
  let hasFolded = false;
  while ((await needsFolding(database)) && (await database.transaction(foldSome))) hasFolded = true;
  if (hasFolded) await freeRoom(database);
}
