import { Injectable } from '@nestjs/common';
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
import { HostFetcher } from './fetching/host-fetcher.js';
import { startCounters } from './metrics.js';
import { StoredPageReader } from './reading/stored-page-reader.js';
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

export interface ExtractionTally {
  /** Links that verification passed on, and those that it turned down. */
  verified: number;
  rejected: number;
  extracted: number;
  /** Fetched links that gave no article, by status. `article` counts those that failed and wait for a retry. */
  notExtracted: Record<string, number>;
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
    private readonly reader: StoredPageReader,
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
    const tally: ExtractionTally = { verified: 0, rejected: 0, extracted: 0, notExtracted: {} };
    const finished = new Map<string, number>();
    const linksLeft = (host: string) => batchSize * batches - (finished.get(host) ?? 0);
    const count = (status: string, links = 1) => {
      if (status === 'extracted') tally.extracted = Math.max(0, tally.extracted + links);
      else tally.notExtracted[status] = (tally.notExtracted[status] ?? 0) + links;
      if (tally.notExtracted[status]! <= 0) delete tally.notExtracted[status];
      options.onProgress?.(tally);
    };

    // Stored pages need no request, so a spent quota does not hold them up.
    await this.reader.readAll(scope, count, options.signal);
    const dispatcher = this.crawler.dispatcherFor({
      ...EXTRACTION_WORK,
      pending: async (datasetIds, isIdle) => {
        // Looking for unverified links passes over other datasets' too, so it is not done between visits.
        if (isIdle && !options.skipsVerification) await this.verifyAll(scope, tally, options.signal);
        return hostsWithLinks(
          database,
          datasetIds,
          source,
          [...finished.keys()].filter((host) => linksLeft(host) <= 0),
        );
      },
      visit: (visit) => {
        const { host } = visit.lease;
        const onLink = (status: string, links: number) => {
          finished.set(host, (finished.get(host) ?? 0) + links);
          count(status, links);
        };
        return this.fetcher.fetchDueLinks(visit, { batchSize, source, maxLinks: linksLeft(host), onLink });
      },
    });
    const leftovers = await dispatcher.runJob(dataset, options.signal);
    // The pages of an outlet that has proved to have moved, which were counted as another site's.
    await this.reader.readAll(scope, (status) => [count('not_article', -1), count(status)], options.signal);
    // Last, since the live sites have now said which links are gone.
    await this.captures.fetchAll(scope, options.signal, () =>
      this.reader.readAll(scope, count, options.signal),
    );
    await deleteExpiredPages(database);
    return { dataset: dataset.slug, ...tally, ...leftovers };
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
