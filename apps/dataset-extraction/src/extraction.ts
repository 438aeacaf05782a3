import { Injectable } from '@nestjs/common';
import type { LinkStatus } from '@sluice/contracts';
import { retryLinks } from '@sluice/news/control';
import {
  checkOverride,
  CrawlConfig,
  Crawler,
  type HostDispatcher,
  hostsWithLinks,
  type Leftovers,
} from '@sluice/news/crawling';
import { type Dataset, outletKey } from '@sluice/news/datasets';
import { deleteExpiredPages, type LinkScope } from '@sluice/news/links';
import { Database } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { CaptureFetcher } from './archives/capture-fetcher.js';
import { CopyReader } from './copy-reader.js';
import { HostFetcher } from './fetching/host-fetcher.js';
import { startCounters } from './metrics.js';
import { type ExtractionTally, Tally } from './tally.js';
import { LinkVerifier } from './verification/link-verifier.js';

const EXTRACTION_WORK = { name: 'Extraction', maxHosts: 2000, leadMs: 1000, startCounters };

export interface ExtractionJobOptions {
  /** Links in one batch. Default: the dataset's batch size. */
  limit?: number;
  /** Batches from each host. Default: as many as it takes. */
  batches?: number;
  /** Only this outlet, by its key, name or address. */
  source?: string;
  /** Fetches only the links that are already verified. */
  skipsVerification?: boolean;
  signal?: AbortSignal;
  onProgress?(tally: ExtractionTally): void;
}

export interface ExtractionReport extends ExtractionTally, Leftovers {
  dataset: string;
}

/** Fetches links: as a job, one dataset's until none is left, and as a service, whichever are due. */
@Injectable()
export class Extraction {
  /** The service's loop. */
  readonly dueLinks: HostDispatcher;

  constructor(
    private readonly database: Database,
    private readonly config: CrawlConfig,
    private readonly crawler: Crawler,
    private readonly outbox: Outbox,
    private readonly verifier: LinkVerifier,
    private readonly fetcher: HostFetcher,
    private readonly reader: CopyReader,
    private readonly captures: CaptureFetcher,
  ) {
    this.dueLinks = crawler.dispatcherFor({
      ...EXTRACTION_WORK,
      pending: (datasetIds) => hostsWithLinks(database, datasetIds),
      visit: (visit) =>
        fetcher.fetchDueLinks(visit, { batchSize: visit.dataset.batchSize, maxLinks: Infinity }),
    });
  }

  async run(dataset: Dataset, options: ExtractionJobOptions = {}): Promise<ExtractionReport> {
    const { config, database } = this;
    checkOverride(config.override, dataset);
    const source = await outletKey(database, dataset, options.source);
    const scope = { datasetId: dataset.id, source };
    // An address that is still not allowed costs no request.
    if (config.settings.allowedPrivateHosts) {
      await database.transaction((tx) =>
        retryLinks(tx, this.outbox, dataset, { source, causes: ['refused_address'] }),
      );
    }
    const { limit: batchSize = dataset.batchSize, batches = Infinity } = options;
    const { signal } = options;
    const tally = new Tally(options.onProgress);
    const count = (linkId: number, status: LinkStatus) => tally.count(linkId, status);
    const readCopies = () => this.reader.readAll(scope, count, signal);
    const finished = new Map<string, number>();
    const linksLeft = (host: string) => batchSize * batches - (finished.get(host) ?? 0);

    // Copies need no request, so a spent quota does not hold them up.
    await readCopies();
    const dispatcher = this.crawler.dispatcherFor({
      ...EXTRACTION_WORK,
      pending: async (datasetIds, isIdle) => {
        // These pass over other datasets' links too, so they are not done between visits.
        if (isIdle) await readCopies();
        if (isIdle && !options.skipsVerification) await this.verifyAll(scope, tally.totals, signal);
        const doneHosts = [...finished.keys()].filter((host) => linksLeft(host) <= 0);
        return hostsWithLinks(database, datasetIds, source, doneHosts);
      },
      visit: (visit) => {
        const { host } = visit.lease;
        const onLink = (linkId: number, status: LinkStatus) => {
          finished.set(host, (finished.get(host) ?? 0) + (status === 'discovered' ? -1 : 1));
          count(linkId, status);
        };
        return this.fetcher.fetchDueLinks(visit, { batchSize, source, maxLinks: linksLeft(host), onLink });
      },
    });
    const leftovers = await dispatcher.runJob(dataset, signal);
    await readCopies();
    // Last, since the live sites have now said which links are gone.
    await this.captures.fetchAll(scope, signal, readCopies);
    await deleteExpiredPages(database);
    return { dataset: dataset.slug, ...tally.totals, ...leftovers };
  }

  private async verifyAll(
    { datasetId, source }: LinkScope,
    tally: ExtractionTally,
    signal?: AbortSignal,
  ): Promise<void> {
    while (!signal?.aborted) {
      const { articles, others } = await this.verifier.verifyBatch(datasetId, source);
      if (articles + others === 0) return;
      tally.verified += articles;
      tally.rejected += others;
    }
  }
}
