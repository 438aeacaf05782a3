import { Injectable } from '@nestjs/common';
import { describeError } from '@sluice/config';
import type { LinkStatus } from '@sluice/contracts';
import { Crawler, inCpuTurn, type Visit, VisitInterrupted } from '@sluice/crawling';
import { isDatabaseOutage } from '@sluice/database';
import { packPage } from '@sluice/datasets';
import type { HttpResponse } from '@sluice/polite-http';
import { log } from '@sluice/telemetry';
import { linksFetched } from '../metrics.js';
import { changeFor, type LinkChange } from './link-change.js';
import { type DueLink, dueLinks } from './link-queue.js';
import { judgeError, judgeResponse, type Outcome, wantsBody } from './outcome.js';
import { type FetchResult, ResultStore } from './result-store.js';

export const EXTRACTION_WORK = { name: 'Extraction', maxHosts: 2000, leadMs: 1000 };

/** A host is given back for a longer wait, and after a while in any case, so others get a turn at it. */
const MAX_HELD_WAIT_MS = 2000;
const MAX_TURN_MS = 20_000;
const LINKS_PER_READ = 25;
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
    const { outcome, response } = await attempt(visit, link);
    linksFetched.inc({
      dataset: visit.dataset.slug,
      outcome: outcome.kind === 'settled' ? outcome.status : outcome.kind,
    });
    if (outcome.kind === 'redirect')
      return this.results.saveRedirect(link, outcome.url).then(() => undefined);
    if (outcome.kind === 'article') visit.lease.forgetBlocks();

    const result: FetchResult = { change: changeFor(link, outcome, this.recheckMs) };
    if (outcome.kind === 'article' && response) {
      const { title, authors, publishedAt, text, language, canonicalUrl } = outcome.article;
      const described = {
        title: title ?? link.title,
        publishedAt: publishedAt ?? link.publishedAt,
        authors,
        language,
      };
      const contentType = response.headers['content-type'] ?? null;
      const article = { ...described, text, canonicalUrl, contentType, url: response.url };
      result.stored = { article, html: await packPage(response.body) };
    }
    try {
      await this.results.save(result, visit.lease.waitMs);
      return result.change;
    } catch (error) {
      if (isDatabaseOutage(error)) throw error;
      const change = changeFor(link, unexpected(link, error), this.recheckMs);
      await this.results.save({ change });
      return change;
    }
  }
}

/** One page that breaks Sluice must not stop its host. */
function unexpected(link: DueLink, error: unknown): Outcome & { kind: 'failed' } {
  log.error({ err: error, url: link.fetchUrl }, 'A page could not be handled');
  return { kind: 'failed', reason: describeError(error), isSlow: true };
}

async function attempt(visit: Visit, link: DueLink): Promise<{ outcome: Outcome; response?: HttpResponse }> {
  try {
    const response = await visit.get(link.fetchUrl, HTML_REQUEST);
    return { outcome: await inCpuTurn(() => judgeResponse(link, response)), response };
  } catch (error) {
    const { pause } = visit.lease;
    if (error instanceof VisitInterrupted && pause)
      return { outcome: { kind: 'postponed', reason: pause.reason } };
    if (error instanceof VisitInterrupted || isDatabaseOutage(error)) throw error;
    return { outcome: judgeError(error) ?? unexpected(link, error) };
  }
}
