import {
  appliedMigrations,
  applyMigrations,
  assertKnownMigrations,
  type Database,
  knownMigrations,
  lock,
  quoteIdentifier,
  type Sql,
} from '../index.js';
import { SluiceError } from '@sluice/platform/errors';
import { entriesOf, type Header, type Row, type Trailer } from './backup-file.js';
import {
  type Column,
  dataTables,
  foreignKeys,
  sequences,
  type Table,
  triggers,
  usePortableText,
} from './catalog.js';

const INSERT_LENGTH = 2_000_000;
const MAX_INSERT_ROWS = 2000;
const ELSEWHERE = 'Restore into a new SLUICE_DATA_DIR or a new database. Nothing was changed.';

async function assertEmpty(tx: Sql, { migrations }: Header): Promise<void> {
  for (const { name } of await dataTables(tx)) {
    await tx.query(`LOCK TABLE ${quoteIdentifier(name)} IN EXCLUSIVE MODE`);
    const rows = await tx.query(`SELECT FROM ${quoteIdentifier(name)} LIMIT 1`);
    if (rows.length > 0)
      throw new SluiceError(`The store is not empty: the table ${name} has rows. ${ELSEWHERE}`);
  }
  if ((await appliedMigrations(tx)).some((name) => !migrations.includes(name))) {
    throw new SluiceError(`The store already has a later schema than the backup. ${ELSEWHERE}`);
  }
}

/** Makes what a user added beside Sluice's own tables and columns, and gives the columns' types here. */
async function prepareTable(tx: Sql, saved: Table, existing: Table[]): Promise<Table> {
  const present = existing.find(({ name }) => name === saved.name)?.columns;
  if (!present) await tx.query(`CREATE TABLE ${quoteIdentifier(saved.name)} ()`);
  const columns: Column[] = [];
  for (const { name, type } of saved.columns) {
    let column = present?.find((candidate) => candidate.name === name);
    if (!column) {
      const [known] = await tx.query<{ type: string | null }>(
        'SELECT format_type(to_regtype($1), -1) AS type',
        [type],
      );
      column = { name, type: known?.type ?? 'text' };
      await tx.query(
        `ALTER TABLE ${quoteIdentifier(saved.name)} ADD ${quoteIdentifier(name)} ${column.type}`,
      );
    }
    columns.push(column);
  }
  return { name: saved.name, columns };
}

async function insertRows(tx: Sql, { name, columns }: Table, rows: Row[]): Promise<void> {
  const each = (text: (column: Column, index: number) => string) => columns.map(text).join();
  await tx.query(
    `INSERT INTO ${quoteIdentifier(name)} (${each((column) => quoteIdentifier(column.name))}) OVERRIDING SYSTEM VALUE
     SELECT ${each(({ type }, index) => `c${index}::${type}`)}
     FROM unnest(${each((_, index) => `$${index + 1}::text[]`)}) AS saved (${each((_, index) => `c${index}`)})`,
    columns.map((_, index) => rows.map((row) => row[index])),
  );
}

async function restartSequences(tx: Sql, trailer: Trailer): Promise<void> {
  for (const { name } of await sequences(tx)) {
    const saved = trailer.sequences.find((sequence) => sequence.name === name);
    if (saved) await tx.query(`ALTER SEQUENCE ${quoteIdentifier(name)} RESTART WITH ${BigInt(saved.next)}`);
  }
}

async function loadRows(tx: Sql, file: string): Promise<void> {
  const existing = await dataTables(tx);
  const rows: Row[] = [];
  let length = 0;
  let table: Table | undefined;
  const flush = async () => {
    if (table && rows.length > 0) await insertRows(tx, table, rows.splice(0));
    length = 0;
  };
  for await (const entry of entriesOf(file)) {
    if (Array.isArray(entry)) {
      for (const value of entry) length += value?.length ?? 0;
      if (rows.push(entry) === MAX_INSERT_ROWS || length > INSERT_LENGTH) await flush();
      continue;
    }
    await flush();
    if ('table' in entry) table = await prepareTable(tx, entry.table, existing);
    if ('sequences' in entry) await restartSequences(tx, entry);
  }
}

/** Loads a checked backup into an empty store in one transaction, and brings it up to this release's schema. */
export async function restoreBackup(database: Database, file: string, header: Header): Promise<void> {
  assertKnownMigrations(database, header.migrations, file);
  try {
    await database.transaction(
      async (tx) => {
        await lock(tx, 'migrations');
        await usePortableText(tx);
        await assertEmpty(tx, header);
        await applyMigrations(database, tx, header.migrations);
        // Without their keys, tables load in any order, and a row may refer to a later one.
        // What the triggers would write is in the backup already.
        const rules = [...(await foreignKeys(tx)), ...(await triggers(tx))];
        for (const { drop } of rules) await tx.query(drop);
        await loadRows(tx, file);
        for (const { name } of await dataTables(tx)) await tx.query(`ANALYZE ${quoteIdentifier(name)}`);
        for (const { add } of rules) await tx.query(add);
        await applyMigrations(database, tx, knownMigrations(database));
      },
      { isLong: true },
    );
  } catch (cause) {
    throw cause instanceof SluiceError
      ? cause
      : new SluiceError(`Cannot restore ${file}, so nothing was changed`, { cause });
  }
}
