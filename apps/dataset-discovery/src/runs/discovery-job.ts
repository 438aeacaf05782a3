import { Injectable } from '@nestjs/common';
import { checkOverride, Crawler, HostDispatcher, type Leftovers } from '@sluice/news/crawling';
import type { Dataset } from '@sluice/news/datasets';
import { randomUUID } from 'node:crypto';
import { type DiscoveryOptions, windowOf } from '../sources/discovery-window.js';
import { SourceDiscoverer, type SourceReport } from '../sources/source-discoverer.js';
import { DISCOVERY_WORK } from './discovery-work.js';

export interface DiscoveryJobOptions extends DiscoveryOptions {
  signal?: AbortSignal;
  onSource?(report: SourceReport, done: number, total: number): void;
}

export interface DiscoveryReport extends Leftovers {
  dataset: string;
  correlationId: string;
  /** Links that the dataset did not have. */
  discovered: number;
  sources: SourceReport[];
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
    const rows = await this.crawler.database.query<{ host: string }>(
      'SELECT host FROM dataset_sources JOIN sources ON id = source_id WHERE dataset_id = $1 AND is_discovered',
      [dataset.id],
    );
    const remaining = new Set(rows.map(({ host }) => host));
    const sources: SourceReport[] = [];

    const leftovers = await new HostDispatcher(this.crawler, {
      ...DISCOVERY_WORK,
      pending: async () => ({
        text: 'SELECT host, $2::int AS dataset_id, now() AS due_at, $3::uuid AS correlation_id FROM unnest($1::text[]) host',
        values: [[...remaining], dataset.id, correlationId],
      }),
      visit: async (visit) => {
        if (!remaining.has(visit.lease.host)) return;
        const report = await this.discoverer.discover(visit, window);
        remaining.delete(report.host);
        sources.push(report);
        options.onSource?.(report, sources.length, rows.length);
      },
    }).runJob(dataset, options.signal);

    sources.sort((a, b) => a.host.localeCompare(b.host));
    const discovered = sources.reduce((sum, { added }) => sum + added, 0);
    return { dataset: dataset.slug, correlationId, discovered, sources, ...leftovers };
  }
}
