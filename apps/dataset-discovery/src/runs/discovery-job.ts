import { Injectable } from '@nestjs/common';
import { checkOverride, Crawler, HostDispatcher, hostsDueNow, type Leftovers } from '@sluice/news/crawling';
import { type Dataset, membersOf, sourceKey } from '@sluice/news/datasets';
import { hostOfSource } from '@sluice/news/urls';
import { randomUUID } from 'node:crypto';
import { type DiscoveryOptions, windowOf } from '../sources/discovery-window.js';
import { SourceDiscoverer } from '../sources/source-discoverer.js';
import type { SourceReport } from '../sources/source-report.js';
import { DISCOVERY_WORK } from './discovery-work.js';

export interface DiscoveryJobOptions extends DiscoveryOptions {
  /** Only this source, by its key, name or address. */
  source?: string;
  signal?: AbortSignal;
  onSource?(report: SourceReport, done: number, total: number): void;
}

export interface DiscoveryReport extends Leftovers {
  dataset: string;
  correlationId: string;
  /** Links that the dataset did not have. */
  discovered: number;
  sources: SourceReport[];
  /** The sources that were passed over because a user has paused them. */
  pausedSources: string[];
}

/** Visits each source of one dataset once. */
@Injectable()
export class DiscoveryJob {
  constructor(
    private readonly crawler: Crawler,
    private readonly discoverer: SourceDiscoverer,
  ) {}

  async run(dataset: Dataset, options: DiscoveryJobOptions = {}): Promise<DiscoveryReport> {
    checkOverride(this.crawler.config.override, dataset);
    const correlationId = randomUUID();
    const window = windowOf(dataset, options, new Date());
    const { database } = this.crawler;
    const only = await sourceKey(database, dataset, options.source);
    const members = (await membersOf(database, dataset.id)).filter(({ host, isDiscovered }) =>
      only ? host === only : isDiscovered,
    );
    const pausedSources = members.filter(({ pausedAt }) => pausedAt).map(({ host }) => host);
    const remaining = new Set(members.filter(({ pausedAt }) => !pausedAt).map(({ host }) => host));
    const total = remaining.size;
    const reports = new Map<string, SourceReport>();
    let discovered = 0;

    const leftovers = await new HostDispatcher(this.crawler, {
      ...DISCOVERY_WORK,
      pending: () =>
        hostsDueNow(database, [...new Set([...remaining].map(hostOfSource))], dataset.id, correlationId),
      visit: async (visit) => {
        const { host } = visit.lease;
        const source = remaining.has(host) ? host : [...remaining].find((key) => hostOfSource(key) === host);
        if (!source) return;
        const report = await this.discoverer.discover(visit, source, window);
        if (!report?.isInterrupted) remaining.delete(source);
        if (!report) return;
        discovered += report.added;
        reports.set(source, report);
        options.onSource?.(report, reports.size, total);
      },
    }).runJob(dataset, options.signal);

    const sources = [...reports.values()].sort((a, b) => a.host.localeCompare(b.host));
    return { dataset: dataset.slug, correlationId, discovered, sources, pausedSources, ...leftovers };
  }
}
