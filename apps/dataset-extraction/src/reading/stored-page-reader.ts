import { Injectable } from '@nestjs/common';
import type { LinkStatus } from '@sluice/contracts';
import { inCpuTurn } from '@sluice/news/crawling';
import { claimUnreadPages, findLinks, type LinkPage, type LinkScope } from '@sluice/news/links';
import { rulesOfOutlets } from '@sluice/news/outlets';
import { Database } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { WorkLoop } from '@sluice/platform/work';
import { gunzipSync } from 'node:zlib';
import { judgeError, judgeResponse, type OpenLink, type Outcome, settled } from '../fetching/outcome.js';
import { type LinkResult, ResultWriter } from '../fetching/result-writer.js';
import { judgeAddress } from '../verification/link-verifier.js';

const BATCH_SIZE = 20;
const IDLE_POLL_MS = 10_000;

function judgeStoredPage(link: OpenLink, { url, httpStatus: status, contentType, html }: LinkPage): Outcome {
  const { cause, reason } = judgeAddress(url, link.rules.recipe);
  if (cause) return settled(cause, reason);
  try {
    return judgeResponse(link, {
      url,
      status,
      headers: { 'content-type': contentType ?? undefined },
      body: gunzipSync(html),
    });
  } catch (error) {
    return judgeError(error) ?? settled('no_story', describeError(error));
  }
}

function resultOf(link: OpenLink, page: LinkPage): LinkResult {
  const outcome = judgeStoredPage(link, page);
  const change = { id: link.id, attempts: link.attempts, dueInMs: null, isOffline: true };
  if (outcome.kind === 'article') {
    const { article } = outcome;
    const reason = article.nextPageUrl && 'only the first page of the story was stored';
    return { link, pages: [page], article, change: { ...change, status: 'extracted', cause: null, reason } };
  }
  const { status, cause, reason } =
    outcome.kind === 'settled'
      ? outcome
      : outcome.kind === 'redirect'
        ? settled('bad_redirect', `forwards to ${outcome.url}`)
        : settled('outage', outcome.reason);
  // The stored page may be a passing answer, which only the site can correct.
  const keepsRetry = !judgeAddress(link.url, link.rules.recipe).cause;
  return { link, pages: [page], change: { ...change, status, cause, reason, keepsRetry } };
}

/** Extracts articles from stored pages: imported ones, and rejected ones that get another reading. It makes no request. */
@Injectable()
export class StoredPageReader {
  /** The service's loop. */
  readonly loop = new WorkLoop('Reading stored pages', async () =>
    (await this.readBatch()).length > 0 ? 0 : IDLE_POLL_MS,
  );

  constructor(
    private readonly database: Database,
    private readonly results: ResultWriter,
  ) {}

  /** Reads one batch, of one dataset or of any, and returns each link's new status. */
  async readBatch(scope?: LinkScope): Promise<LinkStatus[]> {
    const results = await this.database.transaction(async (tx) => {
      const pages = await claimUnreadPages(tx, BATCH_SIZE, scope);
      if (pages.length === 0) return [];
      const links = await findLinks(
        tx,
        pages.map(({ candidateLinkId }) => candidateLinkId),
      );
      const rules = await rulesOfOutlets(
        tx,
        links.map(({ source }) => source),
      );
      const read: LinkResult[] = [];
      for (const link of links.sort((a, b) => a.id - b.id)) {
        const page = pages.find(({ candidateLinkId }) => candidateLinkId === link.id)!;
        read.push(await inCpuTurn(() => resultOf({ ...link, rules: rules.get(link.source)! }, page)));
      }
      await this.results.write(tx, read);
      return read;
    });
    return results.map(({ change }) => change.status);
  }

  /** Reads until none is left, or `signal` aborts. */
  async readAll(scope: LinkScope, onLink: (status: LinkStatus) => void, signal?: AbortSignal): Promise<void> {
    while (!signal?.aborted) {
      const statuses = await this.readBatch(scope);
      if (statuses.length === 0) return;
      for (const status of statuses) onLink(status);
    }
  }
}
