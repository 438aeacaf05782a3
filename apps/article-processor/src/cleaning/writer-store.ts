import type { WriterAffiliation } from '@sluice/news/articles';
import { storableJson, type Transaction } from '@sluice/platform/database';

/** Returns the writers of whom something new is known. */
export async function saveAffiliations(tx: Transaction, writers: WriterAffiliation[]): Promise<string[]> {
  const changed = await tx.query<Pick<WriterAffiliation, 'nameKey'>>(
    `INSERT INTO writers AS known
     SELECT * FROM json_to_recordset($1) r ("nameKey" text, home text, "isExclusive" boolean, "isSyndicated" boolean)
     ON CONFLICT (name_key) DO UPDATE SET home = excluded.home, is_exclusive = excluded.is_exclusive, is_syndicated = excluded.is_syndicated
       WHERE known IS DISTINCT FROM excluded
     RETURNING name_key AS "nameKey"`,
    [storableJson(writers)],
  );
  return changed.map(({ nameKey }) => nameKey);
}
