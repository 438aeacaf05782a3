import { SluiceError } from '@sluice/platform/errors';
import { MigrationExecutor } from 'typeorm';
import type { Database } from './database.js';
import type { SqlMigration } from './sql-migration.js';
import { lock, type Sql, type Transaction } from './sql.js';
import { aroundUsersViews } from './users-views.js';

export async function appliedMigrations(sql: Sql): Promise<string[]> {
  const [table] = await sql.query<{ exists: boolean }>(
    `SELECT to_regclass('migrations') IS NOT NULL AS exists`,
  );
  if (!table?.exists) return [];
  return (await sql.query<{ name: string }>('SELECT name FROM migrations ORDER BY id')).map(
    (row) => row.name,
  );
}

export function knownMigrations({ dataSource }: Database): string[] {
  return dataSource.migrations.map((migration) => migration.name ?? migration.constructor.name);
}

/** Refuses a store, or a backup of one, that has a migration from a later release. */
export function assertKnownMigrations(database: Database, names: readonly string[], what: string): void {
  const unknown = names.find((name) => !knownMigrations(database).includes(name));
  if (!unknown) return;
  throw new SluiceError(`${what} was written by a newer Sluice (migration ${unknown}). Upgrade to open it.`);
}

export async function pendingMigrations(database: Database): Promise<string[]> {
  const applied = await appliedMigrations(database);
  assertKnownMigrations(database, applied, 'This store');
  return knownMigrations(database).filter((name) => !applied.includes(name));
}

/** Applies those of `names` that are pending, under a lock, and returns them. */
export async function applyMigrations(
  database: Database,
  tx: Transaction,
  names: readonly string[],
): Promise<string[]> {
  await lock(tx, 'migrations');
  const executor = new MigrationExecutor(database.dataSource, tx.manager.queryRunner);
  const wanted = (await executor.getPendingMigrations()).filter(({ name }) => names.includes(name));
  if (wanted.length === 0) return [];
  const applied = await appliedMigrations(tx);
  const past = (database.dataSource.migrations as SqlMigration[]).filter(({ name }) =>
    applied.includes(name),
  );
  await aroundUsersViews(
    tx,
    (view) => past.some((migration) => migration.makesView(view)),
    async () => {
      for (const migration of wanted) await executor.executeMigration(migration);
    },
  );
  return wanted.map(({ name }) => name);
}

/** Applies what is pending in one transaction, so any number of services may start at once. */
export async function migrate(database: Database): Promise<string[]> {
  const pending = await pendingMigrations(database);
  if (pending.length === 0) return [];
  return database.transaction((tx) => applyMigrations(database, tx, pending), { isLong: true });
}

/** Deletes everything in the store, and makes its tables again. */
export async function startAfresh(database: Database): Promise<void> {
  await database.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
  await migrate(database);
}
