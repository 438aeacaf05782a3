import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues } from '@sluice/contracts';
import { Crawler, HostDispatcher, hostsWithDueSources, type Visit } from '@sluice/news/crawling';
import { discoveryQueue, nextDueSource } from '@sluice/news/datasets';
import type { Transaction } from '@sluice/platform/database';
import { windowOf } from '../sources/discovery-window.js';
import { SourceDiscoverer } from '../sources/source-discoverer.js';
import { DISCOVERY_WORK } from './discovery-work.js';

/** Visits the sources that are due. The table is the backlog, so a message only saves the wait for a poll. */
@Controller()
export class DiscoveryService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly dispatcher: HostDispatcher;

  constructor(
    private readonly crawler: Crawler,
    private readonly discoverer: SourceDiscoverer,
  ) {
    this.dispatcher = new HostDispatcher(crawler, {
      ...DISCOVERY_WORK,
      pending: (datasetIds) => hostsWithDueSources(crawler.database, datasetIds),
      visit: (visit) => this.visit(visit),
    });
  }

  @EventPattern<string>(NewsQueues.discovery.name)
  onRequested(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => this.dispatcher.wake());
  }

  onApplicationBootstrap(): void {
    this.dispatcher.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.dispatcher.stop();
  }

  private async visit(visit: Visit): Promise<void> {
    const { database, config } = this.crawler;
    const due = await nextDueSource(database, visit.dataset.id, visit.lease.host);
    if (!due) return;
    const { backfill } = due;
    const period = backfill
      ? { ...backfill, since: new Date(backfill.since), until: new Date(backfill.until) }
      : {};
    const report = await this.discoverer.discover(
      visit,
      due.host,
      windowOf(visit.dataset, period, new Date()),
    );
    if (!report || report.isInterrupted) return;
    const queue = discoveryQueue(1000 * config.settings.recheckSeconds);
    if (report.isIncomplete && !(await queue.fail(database, due)).isGivenUp) return;
    // A routine discovery follows a backfill, which may have taken the place of a scheduled one.
    if (backfill) await queue.postpone(database, due, 0, { discoveryAttempts: 0, backfill: null });
    else await queue.postpone(database, due, null, { discoveryAttempts: due.discoveryAttempts + 1 });
  }
}
