import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues } from '@sluice/contracts';
import { Crawler, HostDispatcher, hostsWithLinks } from '@sluice/news/crawling';
import { deleteExpiredPages } from '@sluice/news/links';
import type { Transaction } from '@sluice/platform/database';
import { Chore, finishChores } from '@sluice/platform/runtime';
import { WorkLoop } from '@sluice/platform/work';
import { EXTRACTION_WORK, HostFetcher } from '../fetching/host-fetcher.js';
import { StoredPageReader } from '../reading/stored-page-reader.js';

const IDLE_POLL_MS = 10_000;
const PRUNE_EVERY_MS = 3_600_000;

/** Fetches every dataset's verified links. The table is the backlog, so a message only saves the wait for a poll. */
@Controller()
export class ExtractionService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly dispatcher: HostDispatcher;
  private readonly reading: WorkLoop;

  constructor(
    private readonly crawler: Crawler,
    fetcher: HostFetcher,
    reader: StoredPageReader,
  ) {
    this.dispatcher = new HostDispatcher(crawler, {
      ...EXTRACTION_WORK,
      pending: (datasetIds) => hostsWithLinks(crawler.database, datasetIds),
      visit: (visit) =>
        fetcher.fetchDueLinks(visit, { batchSize: visit.dataset.batchSize, maxLinks: Infinity }),
    });
    this.reading = new WorkLoop('Reading stored pages', async () =>
      (await reader.readBatch()).length > 0 ? 0 : IDLE_POLL_MS,
    );
  }

  @EventPattern<string>(NewsQueues.extraction.name)
  onRequested(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => {
      this.dispatcher.wake();
      this.reading.wake();
    });
  }

  @Chore('Deleting old rejected pages', PRUNE_EVERY_MS)
  prunePages(): Promise<void> {
    return deleteExpiredPages(this.crawler.database);
  }

  onApplicationBootstrap(): void {
    this.dispatcher.start();
    this.reading.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.dispatcher.stop(), this.reading.stop(), finishChores(this)]);
  }
}
