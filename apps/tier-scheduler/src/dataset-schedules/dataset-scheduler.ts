import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { nextDiscoveryAfter, requestDiscovery } from '@sluice/news/datasets';
import { Database, msUntil, type Transaction } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';

/** A schedule that another process has changed is noticed within this time. */
const POLL_MS = 3000;
const MIN_REST_MS = 20;

interface DueDataset {
  id: number;
  slug: string;
  cron: string | null;
  now: Date;
}

/** Asks for discovery on each dataset's cron: once a tick over all replicas, and once for any ticks missed. */
@Injectable()
export class DatasetScheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new WorkLoop('Scheduling datasets', () => this.step());

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async step(): Promise<number> {
    const [next] = await this.database.query<{ inMs: number }>(
      `SELECT ${msUntil('next_discovery_at')} AS "inMs" FROM datasets WHERE next_discovery_at IS NOT NULL
       ORDER BY next_discovery_at LIMIT 1`,
    );
    if (next?.inMs !== 0) return Math.min(next?.inMs ?? POLL_MS, POLL_MS);
    await this.database.transaction(async (tx) => {
      const due = await tx.query<DueDataset>(
        'SELECT id, slug, cron, now() FROM datasets WHERE next_discovery_at <= now() FOR NO KEY UPDATE SKIP LOCKED',
      );
      for (const dataset of due) await this.start(tx, dataset);
    });
    return MIN_REST_MS;
  }

  private async start(tx: Transaction, dataset: DueDataset): Promise<void> {
    await tx.query('UPDATE datasets SET next_discovery_at = $2 WHERE id = $1', [
      dataset.id,
      nextTick(dataset),
    ]);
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
