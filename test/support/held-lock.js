import pg from 'pg';
import { onTestFinished } from 'vitest';

const THIS_DATABASE = '(SELECT oid FROM pg_database WHERE datname = current_database())';

/** Takes one of Sluice's named locks, so that replicas stop at it. Gives the function that lets them go. */
export async function holdLock(sluice, name) {
  const holder = new pg.Client(sluice.env.DATABASE_URL).on('error', () => undefined);
  onTestFinished(() => holder.end());
  await holder.connect();
  await holder.query('SELECT pg_advisory_lock(hashtextextended($1, 0))', [name]);
  return () => holder.end();
}

/** How many open transactions have written to the table and now wait for a named lock. */
export async function stoppedWriters(sluice, table) {
  const [{ count }] = await sluice.sql(
    `SELECT count(*) FROM pg_locks WHERE relation = $1::regclass AND mode = 'RowExclusiveLock' AND database = ${THIS_DATABASE}
       AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted)`,
    [table],
  );
  return count;
}

/** A transaction that loses a deadlock runs again, so only this count shows it. It is whole once the clients have left. */
export async function deadlocks(sluice) {
  const [{ count }] = await sluice.sql(
    `SELECT deadlocks AS count FROM pg_stat_database WHERE datid = ${THIS_DATABASE}`,
  );
  return count;
}
