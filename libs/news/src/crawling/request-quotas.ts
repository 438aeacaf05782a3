import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import type { Dataset } from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import { BackgroundService, WorkLoop } from '@sluice/platform/work';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { VisitInterrupted } from './crawl-errors.js';
import { CrawlConfig } from './crawl-settings.js';
import { addUsage, issuePermit, lockUsage, returnPermit } from './quota-store.js';

const PERMIT_POLL_MS = 100;
const PERMIT_GRACE_MS = 5000;
const USAGE_FLUSH_MS = 2000;

/** Holds each dataset to its quotas over all workers. A dataset without any pays no transaction for them. */
@Injectable()
export class RequestQuotas extends BackgroundService implements BeforeApplicationShutdown {
  protected readonly loops = [WorkLoop.every('Counting requests', USAGE_FLUSH_MS, () => this.saveUsage())];
  private readonly gates = new Map<number, LimitFunction>();
  private readonly unsavedUsage = new Map<number, number>();

  constructor(
    private readonly database: Database,
    private readonly config: CrawlConfig,
  ) {
    super();
  }

  /** Nest calls this after every module has stopped its visits. */
  async beforeApplicationShutdown(): Promise<void> {
    await this.saveUsage().catch((error) =>
      log.warn(`The last requests were not counted: ${describeError(error)}`),
    );
  }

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
        await returnPermit(this.database, permit).catch(() => undefined);
      }
    });
  }

  private async saveUsage(): Promise<void> {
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
      const { today, inFlight } = await lockUsage(tx, dataset.id);
      if (today >= (dataset.maxRequestsPerDay ?? Infinity))
        throw new VisitInterrupted("the day's requests are used up");
      if (inFlight >= (dataset.maxConcurrentRequests ?? Infinity)) return false;
      await addUsage(tx, dataset.id, 1);
      await issuePermit(tx, permit, dataset.id, this.config.timeoutMs + PERMIT_GRACE_MS);
      return true;
    });
  }
}
