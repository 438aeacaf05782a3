import { Injectable } from '@nestjs/common';
import { checkOverride, Crawler, HostDispatcher, type Leftovers } from '@sluice/news/crawling';
import { type Dataset, retryLinks } from '@sluice/news/datasets';
import { Outbox } from '@sluice/platform/messaging';
import { EXTRACTION_WORK, HostFetcher } from '../fetching/host-fetcher.js';
import { hostsWithLinks } from '../fetching/link-queue.js';
import { LinkVerifier } from '../verification/link-verifier.js';

export interface ExtractionJobOptions {
  /** Links in one batch. Default: the dataset's batch size. */
  limit?: number;
  /** Batches from each host. Default: as many as it takes. */
  batches?: number;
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

/** Verifies one dataset's links, and fetches up to so many batches from each of its hosts. */
@Injectable()
export class ExtractionJob {
  constructor(
    private readonly crawler: Crawler,
    private readonly outbox: Outbox,
    private readonly verifier: LinkVerifier,
    private readonly fetcher: HostFetcher,
  ) {}

  async run(dataset: Dataset, options: ExtractionJobOptions = {}): Promise<ExtractionReport> {
    const { config, database } = this.crawler;
    checkOverride(config.override, dataset);
    // An address that is still not allowed costs no request.
    if (config.settings.allowedPrivateHosts) {
      await database.transaction((tx) => retryLinks(tx, this.outbox, dataset, ['refusedAddress']));
    }
    const { limit: batchSize = dataset.batchSize, batches = Infinity } = options;
    const tally: ExtractionTally = { verified: 0, rejected: 0, extracted: 0, notExtracted: {} };
    const finished = new Map<string, number>();
    const linksLeft = (host: string) => batchSize * batches - (finished.get(host) ?? 0);

    const leftovers = await new HostDispatcher(this.crawler, {
      ...EXTRACTION_WORK,
      pending: async (datasetIds, isIdle) => {
        // Looking for unverified links passes over other datasets' too, so it is not done between turns.
        if (isIdle && !options.skipsVerification) await this.verifyAll(dataset, tally, options.signal);
        return hostsWithLinks(
          datasetIds,
          [...finished.keys()].filter((host) => linksLeft(host) <= 0),
        );
      },
      visit: (visit) => {
        const { host } = visit.lease;
        const onLink = (status: string) => {
          finished.set(host, (finished.get(host) ?? 0) + 1);
          if (status === 'extracted') tally.extracted++;
          else tally.notExtracted[status] = (tally.notExtracted[status] ?? 0) + 1;
          options.onProgress?.(tally);
        };
        return this.fetcher.takeTurn(visit, { batchSize, maxLinks: linksLeft(host), onLink });
      },
    }).runJob(dataset, options.signal);
    return { dataset: dataset.slug, ...tally, ...leftovers };
  }

  private async verifyAll(dataset: Dataset, tally: ExtractionTally, signal?: AbortSignal): Promise<void> {
    while (!signal?.aborted) {
      const { articles, others } = await this.verifier.verifyBatch(dataset.id);
      if (articles + others === 0) return;
      tally.verified += articles;
      tally.rejected += others;
    }
  }
}
