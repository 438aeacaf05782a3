import { Injectable } from '@nestjs/common';
import {
  checkOverride,
  CrawlConfig,
  Crawler,
  type HostDispatcher,
  hostsDueNow,
  hostsWithDueOutlets,
  type Leftovers,
  type Visit,
} from '@sluice/news/crawling';
import { type Dataset, discoveryQueue, membersOf, nextDueOutlet, outletKey } from '@sluice/news/datasets';
import { hostOfOutlet } from '@sluice/news/urls';
import { Database } from '@sluice/platform/database';
import { randomUUID } from 'node:crypto';
import { startCounters } from './metrics.js';
import { type DiscoveryOptions, windowOf } from './outlets/discovery-window.js';
import { OutletDiscoverer } from './outlets/outlet-discoverer.js';
import type { VisitReport } from './outlets/visit-report.js';

/** Discovery takes a host earlier than extraction does, so a long backlog of links cannot keep it out. */
const DISCOVERY_WORK = { name: 'Discovery', maxHosts: 300, leadMs: 3000, startCounters };

export interface DiscoveryJobOptions extends DiscoveryOptions {
  /** Only this outlet, by its key, name or address. */
  source?: string;
  signal?: AbortSignal;
  onOutlet?(report: VisitReport, done: number, total: number): void;
}

export interface DiscoveryReport extends Leftovers {
  dataset: string;
  correlationId: string;
  /** Links that the dataset did not have. */
  discovered: number;
  sources: VisitReport[];
  /** The outlets that were passed over because a user has paused them. */
  pausedSources: string[];
}

/** Visits outlets to find their links: as a job, one dataset's once, and as a service, whichever are due. */
@Injectable()
export class Discovery {
  /** The service's loop. */
  readonly dueOutlets: HostDispatcher;

  constructor(
    private readonly database: Database,
    private readonly config: CrawlConfig,
    private readonly crawler: Crawler,
    private readonly discoverer: OutletDiscoverer,
  ) {
    this.dueOutlets = crawler.dispatcherFor({
      ...DISCOVERY_WORK,
      pending: (datasetIds) => hostsWithDueOutlets(database, datasetIds),
      visit: (visit) => this.visitDueOutlet(visit),
    });
  }

  async run(dataset: Dataset, options: DiscoveryJobOptions = {}): Promise<DiscoveryReport> {
    checkOverride(this.config.override, dataset);
    const correlationId = randomUUID();
    const window = windowOf(dataset, options, new Date());
    const { database } = this;
    const only = await outletKey(database, dataset, options.source);
    const members = (await membersOf(database, dataset.id)).filter(({ host, isDiscovered }) =>
      only ? host === only : isDiscovered,
    );
    const pausedSources = members.filter(({ pausedAt }) => pausedAt).map(({ host }) => host);
    const remaining = new Set(members.filter(({ pausedAt }) => !pausedAt).map(({ host }) => host));
    const total = remaining.size;
    const reports = new Map<string, VisitReport>();
    let discovered = 0;

    const dispatcher = this.crawler.dispatcherFor({
      ...DISCOVERY_WORK,
      pending: () =>
        hostsDueNow(database, [...new Set([...remaining].map(hostOfOutlet))], dataset.id, correlationId),
      visit: async (visit) => {
        const { host } = visit.lease;
        const source = remaining.has(host) ? host : [...remaining].find((key) => hostOfOutlet(key) === host);
        if (!source) return;
        const report = await this.discoverer.discover(visit, source, window);
        if (!report?.isInterrupted) remaining.delete(source);
        if (!report) return;
        discovered += report.added;
        reports.set(source, report);
        options.onOutlet?.(report, reports.size, total);
      },
    });
    const leftovers = await dispatcher.runJob(dataset, options.signal);

    const sources = [...reports.values()].sort((a, b) => a.host.localeCompare(b.host));
    return { dataset: dataset.slug, correlationId, discovered, sources, pausedSources, ...leftovers };
  }

  private async visitDueOutlet(visit: Visit): Promise<void> {
    const { database } = this;
    const due = await nextDueOutlet(database, visit.dataset.id, visit.lease.host);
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
    const queue = discoveryQueue(this.config.recheckMs);
    if (report.isIncomplete && !(await queue.fail(database, due)).isGivenUp) return;
    // A routine discovery follows a backfill, which may have taken the place of a scheduled one.
    if (backfill) await queue.postpone(database, due, 0, { discoveryAttempts: 0, backfill: null });
    else await queue.postpone(database, due, null, { discoveryAttempts: due.discoveryAttempts + 1 });
  }
}
