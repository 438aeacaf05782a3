import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { withLogContext } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import { findRun, indexesToAdvance, lockFetches, ResourceIndex } from '@sluice/seasons/runs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FetcherSignals } from '../fetcher-signals.js';
import { RequestScheduler } from '../requests/request-scheduler.js';
import { TierCursor } from './tier-cursor.js';

/** The next page is enqueued while this many items of the last are left, so that the pace never idles. */
const LOW_WATER = 80;
const POLL_MS = 2000;
const BREATHER_MS = 20;

/** Pages ResourceIndex records. Their checkpoints are its only state, so any replica can take the next step. */
@Injectable()
export class TierPager implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new WorkLoop('Paging tiers', () => this.advanceAll());

  constructor(
    private readonly database: Database,
    private readonly scheduler: RequestScheduler,
    private readonly outbox: Outbox,
    private readonly signals: FetcherSignals,
  ) {}

  onApplicationBootstrap(): void {
    this.signals.on('tiersMayAdvance', () => this.loop.wake());
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async advanceAll(): Promise<number> {
    let hasAdvanced = false;
    for (const { id } of await indexesToAdvance(this.database, LOW_WATER))
      hasAdvanced = (await this.advance(id)) || hasAdvanced;
    if (hasAdvanced) return 0;
    // Each commit of answers wakes this loop, which at full speed is far more often than a page ends.
    await sleep(BREATHER_MS);
    return POLL_MS;
  }

  private advance(id: string): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      await lockFetches(tx);
      const [due] = await indexesToAdvance(tx, LOW_WATER, id);
      if (!due) return false;
      const record = await tx.manager.findOneByOrFail(ResourceIndex, { id });
      const run = await findRun(tx, record.correlationId!);
      const cursor = new TierCursor(tx, record, run, this.scheduler, this.outbox);
      return withLogContext({ correlationId: run.id }, () => cursor.step());
    });
  }
}
