import type { Sql } from '@sluice/platform/database';

/** The datasets that list each host, or fetch from it. */
export async function datasetsOfHosts(sql: Sql, hosts: string[]): Promise<Map<string, number[]>> {
  const rows = await sql.query<{ host: string; datasetIds: number[] }>(
    `SELECT given AS host, ARRAY(
       SELECT dataset_id FROM dataset_sources JOIN sources ON sources.id = source_id WHERE sources.host = given
       UNION SELECT dataset_id FROM dataset_hosts WHERE dataset_hosts.host = given) AS "datasetIds"
     FROM unnest($1::text[]) given`,
    [hosts],
  );
  return new Map(rows.map(({ host, datasetIds }) => [host, datasetIds]));
}
