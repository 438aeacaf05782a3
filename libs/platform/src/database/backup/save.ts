import { appliedMigrations, type Database, quoteIdentifier, type Sql } from '../index.js';
import { SluiceError } from '@sluice/platform/errors';
import { VERSION } from '@sluice/platform/package-info';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { type BackupSummary, type Entry, FORMAT, type Row } from './backup-file.js';
import { dataTables, sequences, type Table, usePortableText } from './catalog.js';

const FETCH_LENGTH = 2_000_000;
const MAX_FETCH_ROWS = 1000;

const line = (entry: Entry) => `${JSON.stringify(entry)}\n`;

async function* rowsOf(tx: Sql, { name, columns }: Table, summary: BackupSummary): AsyncGenerator<string> {
  const values = columns.map((column, index) => `${quoteIdentifier(column.name)}::text AS c${index}`);
  await tx.query(
    `DECLARE backup NO SCROLL CURSOR FOR SELECT ${values.join()} FROM ONLY ${quoteIdentifier(name)}`,
  );
  for (let count = 8; ;) {
    const rows = await tx.query(`FETCH ${count} FROM backup`);
    if (rows.length === 0) break;
    summary.rows += rows.length;
    const text = rows.map((row) => line(Object.values(row) as Row)).join('');
    yield text;
    // A row may be a few bytes or a whole page, so each fetch is sized by the last.
    count = Math.min(Math.ceil((rows.length * FETCH_LENGTH) / text.length), 2 * count, MAX_FETCH_ROWS);
  }
  await tx.query('CLOSE backup');
}

async function* contentOf(tx: Sql, summary: BackupSummary): AsyncGenerator<string> {
  const migrations = await appliedMigrations(tx);
  if (migrations.length === 0) throw new SluiceError('This database holds no Sluice store to back up.');
  yield line({ ...FORMAT, sluiceVersion: VERSION, createdAt: new Date().toISOString(), migrations });
  for (const table of await dataTables(tx)) {
    summary.tables += 1;
    yield line({ table });
    yield* rowsOf(tx, table, summary);
  }
  // Sequences ignore the snapshot. Read last, they are past every saved row.
  yield line({ sequences: await sequences(tx), rows: summary.rows });
}

/** Writes the store as it is at one instant. The file appears only when it is whole. */
export async function saveBackup(database: Database, file: string): Promise<BackupSummary> {
  const draft = `${file}.${process.pid}.partial`;
  try {
    const saved = await database.transaction(
      async (tx) => {
        await tx.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
        await usePortableText(tx);
        const summary = { tables: 0, rows: 0 };
        // The fastest level, since an embedded store's services wait for this transaction.
        await pipeline(
          contentOf(tx, summary),
          createGzip({ level: 1 }),
          createWriteStream(draft, { mode: 0o600, flush: true }),
        );
        return summary;
      },
      { isLong: true },
    );
    await rename(draft, file);
    return saved;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw error instanceof SluiceError ? error : new SluiceError(`Cannot write ${file}`, { cause: error });
  }
}
