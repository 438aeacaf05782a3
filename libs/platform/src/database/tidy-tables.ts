import type { Database } from './database.js';

/**
 * Vacuums and analyses tables that have changed much. The embedded store has no autovacuum, and
 * PostgreSQL's visits once a minute, by when a queue table has turned over many times.
 */
export async function tidyTables(database: Database): Promise<void> {
  const tables = await database.query<{ name: string; hasChurned: boolean }>(`
    SELECT relid::regclass::text AS name, n_dead_tup > 1000 AS "hasChurned" FROM pg_stat_user_tables
    WHERE schemaname = current_schema() AND n_mod_since_analyze > 1000 + n_live_tup / 2`);
  for (const { name, hasChurned } of tables) {
    // On a server, a table that only grows can wait for autovacuum.
    const needsVacuum = hasChurned || database.embedded;
    await database.query(
      `${needsVacuum ? 'VACUUM (ANALYZE, SKIP_LOCKED, TRUNCATE false)' : 'ANALYZE (SKIP_LOCKED)'} ${name}`,
    );
  }
}
