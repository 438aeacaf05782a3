import { Injectable } from '@nestjs/common';
import type { LinkStatus } from '@sluice/contracts';
import { Crawler, inCpuTurn, type Visit, VisitInterrupted } from '@sluice/news/crawling';
import { packPage } from '@sluice/news/datasets';
import type { ExtractedArticle } from '@sluice/news/extraction';
import { isDatabaseOutage } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import type { HttpResponse } from '@sluice/platform/http';
import { log } from '@sluice/platform/telemetry';
import { linksFetched } from '../metrics.js';
import { changeFor, type LinkChange } from './link-change.js';
import { type DueLink, dueLinks } from './link-queue.js';
import { judgeError, judgeResponse, type Outcome, wantsBody } from './outcome.js';
import { type FetchResult, ResultStore } from './result-store.js';

export const EXTRACTION_WORK = { name: 'Extraction', maxHosts: 2000, leadMs: 1000 };

/** A host is given back for a longer wait, and after a while in any case, so others get a turn at it. */
const MAX_HELD_WAIT_MS = 2000;
const MAX_TURN_MS = 20_000;
/** Each host in hand keeps this many in memory. */
const LINKS_PER_READ = 10;
const HTML_REQUEST = { headers: { accept: 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.5' }, wantsBody };

export interface Turn {
  batchSize: number;
  /** The most links to finish. */
  maxLinks: number;
  /** Called for each link that is finished, or is left for much later. */
  onLink?(status: LinkStatus): void;
}

/** Fetches one host's due links, one after another. */
@Injectable()
export class HostFetcher {
  private readonly recheckMs: number;

  constructor(
    private readonly crawler: Crawler,
    private readonly results: ResultStore,
  ) {
    this.recheckMs = 1000 * crawler.config.settings.recheckSeconds;
  }

  async takeTurn(visit: Visit, { batchSize, maxLinks, onLink }: Turn): Promise<void> {
    const { lease, dataset } = visit;
    const endsAt = Date.now() + MAX_TURN_MS;
    let links: DueLink[] = [];
    for (let finished = 0; finished < maxLinks;) {
      if (links.length === 0) {
        links = await dueLinks(
          this.crawler.database,
          dataset.id,
          lease.host,
          Math.min(LINKS_PER_READ, maxLinks - finished),
        );
      }
      const link = links.shift();
      if (!link) return;
      const requestsBefore = lease.requestsSent;
      const change = await this.fetch(visit, link);
      if (change && (change.status !== 'article' || (change.dueInMs ?? Infinity) >= this.recheckMs)) {
        finished++;
        onLink?.(change.status);
      }
      if (change && lease.requestsSent > requestsBefore) lease.countLink(batchSize);
      if (lease.pause || lease.waitMs > MAX_HELD_WAIT_MS || Date.now() > endsAt) return;
    }
  }

  /** Makes one attempt and commits what came of it. A redirect leaves the link due, and gives nothing. */
  private async fetch(visit: Visit, link: DueLink): Promise<LinkChange | undefined> {
    let response: HttpResponse;
    try {
      response = await visit.get(link.fetchUrl, HTML_REQUEST);
    } catch (error) {
      const { pause } = visit.lease;
      const isPaused = pause && error instanceof VisitInterrupted;
      return this.commit(
        visit,
        link,
        isPaused ? { kind: 'postponed', reason: pause.reason } : outcomeOfError(link, error),
      );
    }
    return this.crawler.backlog.whileHeld(async () => {
      try {
        return await this.commit(visit, link, await inCpuTurn(() => judgeResponse(link, response)));
      } catch (error) {
        return this.commit(visit, link, outcomeOfError(link, error));
      }
    });
  }

  private async commit(
    { dataset, lease }: Visit,
    link: DueLink,
    outcome: Outcome,
  ): Promise<LinkChange | undefined> {
    linksFetched.inc({
      dataset: dataset.slug,
      outcome: outcome.kind === 'settled' ? outcome.status : outcome.kind,
    });
    if (outcome.kind === 'redirect')
      return this.results.saveRedirect(link, outcome.url).then(() => undefined);
    if (outcome.kind === 'article') lease.forgetBlocks();
    const change = changeFor(link, outcome, this.recheckMs);
    const stored =
      outcome.kind === 'article' ? await toStore(link, outcome.article, outcome.response) : undefined;
    await this.results.save({ change, stored }, lease.waitMs);
    return change;
  }
}

/** What the listing said of the link fills in for what its page lacks. */
async function toStore(
  link: DueLink,
  extracted: ExtractedArticle,
  response: HttpResponse,
): Promise<FetchResult['stored']> {
  const article = {
    ...extracted,
    title: extracted.title ?? link.title,
    publishedAt: extracted.publishedAt ?? link.publishedAt,
    url: response.url,
    contentType: response.headers['content-type'] ?? null,
  };
  return { article, html: await packPage(response.body) };
}

/** Rethrows what is no fault of the link's. A page that breaks Sluice counts as failed, and stops nothing else. */
function outcomeOfError(link: DueLink, error: unknown): Outcome {
  if (error instanceof VisitInterrupted || isDatabaseOutage(error)) throw error;
  const known = judgeError(error);
  if (!known) log.error({ err: error, url: link.fetchUrl }, 'A page could not be handled');
  return known ?? { kind: 'failed', reason: describeError(error), isSlow: true };
}
