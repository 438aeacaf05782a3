import { Injectable } from '@nestjs/common';
import {
  claimScheduledDatasets,
  msUntilNextSchedule,
  nextDiscoveryAfter,
  updateDataset,
} from '@sluice/news/datasets';
import { requestDiscovery } from '@sluice/news/control';
import { Database, type Transaction } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { BackgroundService, WorkLoop } from '@sluice/platform/work';

/** A schedule that another process has changed is noticed within this time. */
const POLL_MS = 3000;
const MIN_REST_MS = 20;

type DueDataset = Awaited<ReturnType<typeof claimScheduledDatasets>>[number];

/** Asks for discovery on each dataset's cron: once a tick over all replicas, and once for any ticks missed. */
@Injectable()
export class DatasetScheduler extends BackgroundService {
  protected readonly loops = [new WorkLoop('Scheduling datasets', () => this.step())];

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {
    super();
  }

  private async step(): Promise<number> {
    const waitMs = await msUntilNextSchedule(this.database);
    if (waitMs > 0) return Math.min(waitMs, POLL_MS);
    await this.database.transaction(async (tx) => {
      for (const dataset of await claimScheduledDatasets(tx)) await this.start(tx, dataset);
    });
    return MIN_REST_MS;
  }

  private async start(tx: Transaction, dataset: DueDataset): Promise<void> {
    await updateDataset(tx, dataset.id, { nextDiscoveryAt: nextTick(dataset) });
    const run = await requestDiscovery(tx, this.outbox, dataset);
    tx.afterCommit(() => log.info({ dataset: dataset.slug, ...run }, 'Discovery is due by schedule'));
  }
}

/** An expression that was spoilt in SQL ends its own schedule, and no other. */
function nextTick({ slug, cron, now }: DueDataset): Date | null {
  try {
    return nextDiscoveryAfter(cron, now);
  } catch (error) {
    log.error({ dataset: slug }, `The schedule is switched off: ${describeError(error)}`);
    return null;
  }
}
