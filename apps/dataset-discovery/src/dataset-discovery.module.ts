import { Controller, Module } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues } from '@sluice/contracts';
import { ArchivesModule } from '@sluice/news/archives';
import { CrawlingModule } from '@sluice/news/crawling';
import type { Transaction } from '@sluice/platform/database';
import { BackgroundService } from '@sluice/platform/work';
import { CaptureLister } from './archives/capture-lister.js';
import { LiveRules } from './archives/live-rules.js';
import { Discovery } from './discovery.js';
import { OutletDiscoverer } from './outlets/outlet-discoverer.js';

/** What discovery can do. It starts nothing by itself, so a command can run it once. */
@Module({
  imports: [ArchivesModule, CrawlingModule],
  providers: [CaptureLister, Discovery, LiveRules, OutletDiscoverer],
  exports: [CaptureLister, Discovery],
})
export class DiscoveryModule {}

/** The tables are the backlog, so a message only saves the wait for a poll. */
@Controller()
class DiscoveryLoops extends BackgroundService {
  protected readonly loops;

  constructor(
    private readonly discovery: Discovery,
    lister: CaptureLister,
  ) {
    super();
    this.loops = [discovery.dueOutlets, lister.worker];
  }

  @EventPattern<string>(NewsQueues.discovery.name)
  wake(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => this.discovery.dueOutlets.wake());
  }
}

/** Discovery as a service, for every dataset. */
@Module({ imports: [DiscoveryModule], controllers: [DiscoveryLoops] })
export class DatasetDiscoveryModule {}
