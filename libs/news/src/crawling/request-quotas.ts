import { type Dataset, UTC_TODAY } from '@sluice/news/datasets';
import { type Database, lock, type Sql } from '@sluice/platform/database';
import { WorkLoop } from '@sluice/platform/work';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { VisitInterrupted } from './crawl-errors.js';

const PERMIT_POLL_MS = 100;
const PERMIT_GRACE_MS = 5000;
const USAGE_FLUSH_MS = 2000;

async function addUsage(sql: Sql, datasetId: number, requests: number): Promise<void> {
  await sql.query(
    `INSERT INTO dataset_usage (dataset_id, day, requests) VALUES ($1, ${UTC_TODAY}, $2)
     ON CONFLICT (dataset_id, day) DO UPDATE SET requests = dataset_usage.requests + $2`,
    [datasetId, requests],
  );
}

/** Holds each dataset to its quotas over all workers. A dataset without any pays no transaction for them. */
export class RequestQuotas {
  private readonly gates = new Map<number, LimitFunction>();
  private readonly unsavedUsage = new Map<number, number>();
  readonly usageWriter = new WorkLoop('Counting requests', () => this.saveUsage().then(() => USAGE_FLUSH_MS));

  constructor(
    private readonly database: Database,
    private readonly requestTimeoutMs: number,
  ) {}

  /** Runs one request once the dataset's quotas allow it. */
  run<T>(dataset: Dataset, stop: AbortSignal, request: () => Promise<T>): Promise<T> {
    if (dataset.maxConcurrentRequests === null && dataset.maxRequestsPerDay === null) {
      this.unsavedUsage.set(dataset.id, (this.unsavedUsage.get(dataset.id) ?? 0) + 1);
      return request();
    }
    // The gate keeps all but a few of this process's hosts from polling for a permit.
    return this.gateOf(dataset)(async () => {
      const permit = randomUUID();
      while (!(await this.takePermit(dataset, permit, stop))) await sleep(PERMIT_POLL_MS);
      try {
        return await request();
      } finally {
        // A permit that cannot be returned runs out, and the answer in hand is worth more.
        await this.database
          .query('DELETE FROM request_permits WHERE id = $1', [permit])
          .catch(() => undefined);
      }
    });
  }

  /** The ids of the datasets that have used up today's requests. */
  async spentDatasets(datasets: Dataset[]): Promise<number[]> {
    if (datasets.every((dataset) => dataset.maxRequestsPerDay === null)) return [];
    const rows = await this.database.query<{ id: number }>(
      `SELECT id FROM datasets JOIN dataset_usage ON dataset_id = id
       WHERE day = ${UTC_TODAY} AND requests >= max_requests_per_day`,
    );
    return rows.map(({ id }) => id);
  }

  async saveUsage(): Promise<void> {
    for (const [datasetId, requests] of [...this.unsavedUsage]) {
      if (requests === 0) continue;
      await addUsage(this.database, datasetId, requests);
      this.unsavedUsage.set(datasetId, this.unsavedUsage.get(datasetId)! - requests);
    }
  }

  private gateOf({ id, maxConcurrentRequests }: Dataset): LimitFunction {
    const limit = maxConcurrentRequests ?? Infinity;
    if (this.gates.get(id)?.concurrency !== limit) this.gates.set(id, pLimit(limit));
    return this.gates.get(id)!;
  }

  private async takePermit(dataset: Dataset, permit: string, stop: AbortSignal): Promise<boolean> {
    if (stop.aborted) throw new VisitInterrupted('stopping');
    return this.database.transaction(async (tx) => {
      await lock(tx, `dataset quota ${dataset.id}`);
      const [used] = await tx.query<{ inFlight: number; today: number | null }>(
        `WITH expired AS (DELETE FROM request_permits WHERE dataset_id = $1 AND expires_at <= now())
         SELECT (SELECT count(*) FROM request_permits WHERE dataset_id = $1 AND expires_at > now()) AS "inFlight",
                (SELECT requests FROM dataset_usage WHERE dataset_id = $1 AND day = ${UTC_TODAY}) AS today`,
        [dataset.id],
      );
      if ((used!.today ?? 0) >= (dataset.maxRequestsPerDay ?? Infinity)) {
        throw new VisitInterrupted("the day's requests are used up");
      }
      if (used!.inFlight >= (dataset.maxConcurrentRequests ?? Infinity)) return false;
      await addUsage(tx, dataset.id, 1);
      await tx.query(
        `INSERT INTO request_permits VALUES ($1, $2, clock_timestamp() + $3 * interval '1 ms')`,
        [permit, dataset.id, this.requestTimeoutMs + PERMIT_GRACE_MS],
      );
      return true;
    });
  }
}
