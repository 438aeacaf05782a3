import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues } from '@sluice/contracts';
import { Crawler, HostDispatcher } from '@sluice/news/crawling';
import type { Transaction } from '@sluice/platform/database';
import { EXTRACTION_WORK, HostFetcher } from '../fetching/host-fetcher.js';
import { hostsWithLinks } from '../fetching/link-queue.js';

/** Fetches every dataset's verified links. The table is the backlog, so a message only saves the wait for a poll. */
@Controller()
export class ExtractionService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly dispatcher: HostDispatcher;

  constructor(crawler: Crawler, fetcher: HostFetcher) {
    this.dispatcher = new HostDispatcher(crawler, {
      ...EXTRACTION_WORK,
      pending: async (datasetIds) => hostsWithLinks(datasetIds),
      visit: (visit) => fetcher.takeTurn(visit, { batchSize: visit.dataset.batchSize, maxLinks: Infinity }),
    });
  }

  @EventPattern<string>(NewsQueues.extraction.name)
  onRequested(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => this.dispatcher.wake());
  }

  onApplicationBootstrap(): void {
    this.dispatcher.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.dispatcher.stop();
  }
}
