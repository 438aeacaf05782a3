import { columnsOf, type Sql, storableJson, storableText, type Transaction } from '@sluice/platform/database';
import { WarcImport } from './archive.entity.js';

export const ALL_OUTLETS = 'all';

type Key = Pick<WarcImport, 'datasetId' | 'fingerprint'>;

export function findImports(sql: Sql, datasetId: number, fingerprints: string[]): Promise<WarcImport[]> {
  return sql.query<WarcImport>(
    `SELECT ${columnsOf(WarcImport)} FROM warc_imports WHERE dataset_id = $1 AND fingerprint = ANY($2)`,
    [datasetId, fingerprints],
  );
}

/** A file that was read for other outlets starts again. */
export async function registerImport(
  tx: Transaction,
  { datasetId, fingerprint, name, scope }: Key & Pick<WarcImport, 'name' | 'scope'>,
) {
  await tx.query(
    `INSERT INTO warc_imports (dataset_id, fingerprint, name, scope) VALUES ($1, $2, $3, $4)
     ON CONFLICT (dataset_id, fingerprint) DO UPDATE SET scope = $4, next_offset = 0, tally = NULL, finished_at = NULL
     WHERE warc_imports.scope <> $4`,
    [datasetId, fingerprint, storableText(name), scope],
  );
}

/** With no offset, the file is finished. */
export async function saveImportProgress(
  tx: Transaction,
  key: Key,
  tally: WarcImport['tally'],
  nextOffset?: number,
) {
  await tx.query(
    `UPDATE warc_imports SET tally = $3, next_offset = coalesce($4, next_offset),
       finished_at = CASE WHEN $4::bigint IS NULL THEN now() END
     WHERE dataset_id = $1 AND fingerprint = $2`,
    [key.datasetId, key.fingerprint, tally && storableJson(tally), nextOffset],
  );
}

/** Lets the dataset's files be read again, once pages that they gave have been deleted. */
export async function forgetImports(tx: Transaction, datasetId: number): Promise<void> {
  await tx.query('DELETE FROM warc_imports WHERE dataset_id = $1', [datasetId]);
}
