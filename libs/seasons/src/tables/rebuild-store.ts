import type { Sql } from '@sluice/platform/database';

/** Says so if an earlier release wrote rows that lack today's columns. An index holds just those rows. */
export async function rebuildNotice(sql: Sql): Promise<string | undefined> {
  const unread = await sql.query(`SELECT FROM plays WHERE offense_points IS NULL LIMIT 1`);
  return unread.length > 0
    ? 'Plays that an earlier release stored lack their players, shots, at-bats and corrected yards. Run "sluice rebuild", which makes no request.'
    : undefined;
}
