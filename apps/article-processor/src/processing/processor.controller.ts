import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern } from '@nestjs/microservices';
import { ArticleQueues } from '@sluice/contracts';
import { backlogs } from '@sluice/news/articles';
import { Database, type Transaction } from '@sluice/platform/database';
import { log } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import { articlesSetAside, articlesWaiting } from '../metrics.js';
import { ProcessorSettings } from '../processor-settings.js';
import { Processor } from './processor.js';

/** Messages wake the loop at once. The rest when idle only bounds the wait for work that comes without one. */
const REST_MS = { worked: 0, busy: 200, idle: 5000 };
const GAUGE_REFRESH_MS = 15_000;

/** Runs the processor continuously. */
@Controller()
export class ProcessorController implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly work = new WorkLoop(
    'Processing articles',
    async () => REST_MS[await this.processor.round(this.stopping.signal)],
  );
  private readonly gauges = new WorkLoop('Counting waiting articles', () => this.refreshGauges());

  constructor(
    private readonly processor: Processor,
    private readonly settings: ProcessorSettings,
    private readonly database: Database,
  ) {}

  @EventPattern<string>(ArticleQueues.articlesToProcess.name)
  onArticlesExtracted(@Ctx() tx: Transaction): void {
    tx.afterCommit(() => this.work.wake());
  }

  onApplicationBootstrap(): void {
    log.info({ steps: this.settings }, this.settings.describe());
    this.work.start();
    this.gauges.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.work.stop(), this.gauges.stop()]);
  }

  private async refreshGauges(): Promise<number> {
    const rows = await backlogs(this.database);
    articlesWaiting.reset();
    articlesSetAside.reset();
    for (const { dataset, step, waiting, setAside } of rows) {
      articlesWaiting.set({ dataset, step }, waiting);
      articlesSetAside.set({ dataset, step }, setAside);
    }
    return GAUGE_REFRESH_MS;
  }
}
