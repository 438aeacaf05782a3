import type { Sql } from '@sluice/platform/database';
import type { RobotsFile } from './crawling.entity.js';

export async function findRobotsFile(sql: Sql, origin: string) {
  const [stored] = await sql.query<Pick<RobotsFile, 'body'> & { isFresh: boolean }>(
    `SELECT body, fetched_at > now() - interval '24 hours' AS "isFresh" FROM robots_files WHERE origin = $1`,
    [origin],
  );
  return stored;
}

export async function saveRobotsFile(sql: Sql, origin: string, body: string): Promise<void> {
  await sql.query(
    `INSERT INTO robots_files (origin, body) VALUES ($1, $2) ON CONFLICT (origin) DO UPDATE SET body = $2, fetched_at = now()`,
    [origin, body],
  );
}
