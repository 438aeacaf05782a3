import type { Sql } from './sql.js';

/** The server's major version and encoding, and whether this user may create tables. */
export async function describeServer(sql: Sql) {
  const [server] = await sql.query<{ version: number; encoding: string; mayCreate: boolean | null }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS version, current_setting('server_encoding') AS encoding,
            has_schema_privilege(current_schema(), 'CREATE') AS "mayCreate"`,
  );
  return server!;
}
