import { appliedMigrations, type Database, quoteIdentifier, type Sql } from '../index.js';
import { SluiceError } from '@sluice/platform/errors';
import { VERSION } from '@sluice/platform/package-info';
import { writeWholeFile } from '@sluice/platform/files';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { readDefinitions } from '../definitions.js';
import { type BackupSummary, type Entry, FORMAT, MAX_LINE_BYTES, type Row } from './backup-file.js';
import {
  dataTables,
  objectsBeyondBackup,
  qualified,
  sequences,
  type Table,
  usePortableText,
} from './catalog.js';

const FETCH_LENGTH = 2_000_000;
const MAX_FETCH_ROWS = 1000;

const line = (entry: Entry) => `${JSON.stringify(entry)}\n`;

function rowLine(table: Table, row: Row): string {
  const text = line(row);
  if (Buffer.byteLength(text) <= MAX_LINE_BYTES) return text;
  throw new SluiceError(
    `A row of ${qualified(table)} is over the ${MAX_LINE_BYTES / 1e6} MB that a backup holds.`,
  );
}

async function* rowsOf(tx: Sql, table: Table, summary: BackupSummary): AsyncGenerator<string> {
  const values = table.columns.map((column, index) => `${quoteIdentifier(column.name)}::text AS c${index}`);
  await tx.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${values.join()} FROM ONLY ${qualified(table)}`);
  for (let count = 8; ;) {
    const rows = await tx.query(`FETCH ${count} FROM backup`);
    if (rows.length === 0) break;
    summary.rows += rows.length;
    const text = rows.map((row) => rowLine(table, Object.values(row) as Row)).join('');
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
  yield line({ definitions: await readDefinitions(tx) });
  for (const table of await dataTables(tx)) {
    summary.tables += 1;
    yield line({ table });
    yield* rowsOf(tx, table, summary);
  }
  // Sequences ignore the snapshot. Read last, they are past every saved row.
  yield line({ sequences: await sequences(tx), rows: summary.rows });
}

export interface SavedBackup extends BackupSummary {
  /** What the file does not hold, in words. */
  leftOut: string[];
}

/** Writes the database as it is at one instant, or fails if the file would lack some of it. */
export function saveBackup(
  database: Database,
  file: string,
  { mayBeIncomplete = false } = {},
): Promise<SavedBackup> {
  return database.transaction(
    async (tx) => {
      await tx.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
      await usePortableText(tx);
      const summary = { tables: 0, rows: 0, leftOut: await objectsBeyondBackup(tx) };
      if (summary.leftOut.length > 0 && !mayBeIncomplete) {
        throw new SluiceError(
          `A backup cannot hold ${summary.leftOut.join('; ')}. Nothing was written. ` +
            'On PostgreSQL, pg_dump saves everything. --incomplete saves all the rest.',
        );
      }
      // The fastest level, since an embedded store's services wait for this transaction.
      const packed = pipeline(
        Readable.from(contentOf(tx, summary), { objectMode: false }),
        createGzip({ level: 1 }),
        () => undefined,
      );
      await writeWholeFile(file, packed, { mode: 0o600 });
      return summary;
    },
    { isLong: true },
  );
}
