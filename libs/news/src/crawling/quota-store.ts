import { type Dataset } from '@sluice/news/datasets';
import { UTC_TODAY } from '@sluice/news/links';
import { lock, type Sql, type Transaction } from '@sluice/platform/database';

/** A dataset that has been deleted meanwhile is not counted. */
export async function addUsage(sql: Sql, datasetId: number, requests: number): Promise<void> {
  await sql.query(
    `INSERT INTO dataset_usage (dataset_id, day, requests) SELECT id, ${UTC_TODAY}, $2::int FROM datasets WHERE id = $1
     ON CONFLICT (dataset_id, day) DO UPDATE SET requests = dataset_usage.requests + $2`,
    [datasetId, requests],
  );
}

/** The ids of the datasets that have used up today's requests. */
export async function spentDatasets(sql: Sql, datasets: Dataset[]): Promise<number[]> {
  if (datasets.every((dataset) => dataset.maxRequestsPerDay === null)) return [];
  const rows = await sql.query<Pick<Dataset, 'id'>>(
    `SELECT id FROM datasets JOIN dataset_usage ON dataset_id = id WHERE day = ${UTC_TODAY} AND requests >= max_requests_per_day`,
  );
  return rows.map(({ id }) => id);
}

/** What a dataset has used. Other workers wait for its quotas until the transaction ends. */
export async function lockUsage(tx: Transaction, datasetId: number) {
  await lock(tx, `dataset quota ${datasetId}`);
  const [used] = await tx.query<{ inFlight: number; today: number }>(
    `WITH expired AS (DELETE FROM request_permits WHERE dataset_id = $1 AND expires_at <= now())
     SELECT (SELECT count(*) FROM request_permits WHERE dataset_id = $1 AND expires_at > now()) AS "inFlight",
            coalesce((SELECT requests FROM dataset_usage WHERE dataset_id = $1 AND day = ${UTC_TODAY}), 0) AS today`,
    [datasetId],
  );
  return used!;
}

export async function issuePermit(
  tx: Transaction,
  id: string,
  datasetId: number,
  lifeMs: number,
): Promise<void> {
  await tx.query(`INSERT INTO request_permits VALUES ($1, $2, clock_timestamp() + $3 * interval '1 ms')`, [
    id,
    datasetId,
    lifeMs,
  ]);
}

export async function returnPermit(sql: Sql, id: string): Promise<void> {
  await sql.query('DELETE FROM request_permits WHERE id = $1', [id]);
}
