import { SluiceError } from '@sluice/config';
import { MigrationExecutor } from 'typeorm';
import type { Database } from './database.js';
import { lock, type Sql } from './sql.js';

export async function appliedMigrations(sql: Sql): Promise<string[]> {
  const [table] = await sql.query<{ exists: boolean }>(
    `SELECT to_regclass('migrations') IS NOT NULL AS exists`,
  );
  if (!table?.exists) return [];
  return (await sql.query<{ name: string }>('SELECT name FROM migrations ORDER BY id')).map(
    (row) => row.name,
  );
}

/** Applies what is pending in one transaction, under a lock, so any number of services may start at once. */
export async function migrate(database: Database): Promise<void> {
  const known = database.dataSource.migrations.map(
    (migration) => migration.name ?? migration.constructor.name,
  );
  const applied = await appliedMigrations(database);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new SluiceError(
      `This store was written by a newer Sluice (migration ${unknown}). Upgrade to open it.`,
    );
  }
  if (applied.length === known.length) return;
  await database.transaction(
    async (tx) => {
      await lock(tx, 'migrations');
      await new MigrationExecutor(database.dataSource, tx.manager.queryRunner).executePendingMigrations();
    },
    { isLong: true },
  );
}
