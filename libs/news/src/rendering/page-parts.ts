import { describeError } from '@sluice/platform/errors';
import { HttpError, type HttpRequest, type HttpResponse } from '@sluice/platform/http';
import pLimit from 'p-limit';
import type { Request, Route } from 'playwright-core';
import { isNeeded, passedHeaders } from './part-rules.js';
import { RenderError, type RenderLimits } from './render-limits.js';
import type { ScriptCache } from './script-cache.js';

/** Fetches a part of a page, through redirects. It gives nothing for an address that Sluice may not ask for. */
export type FetchPart = (request: HttpRequest) => Promise<HttpResponse | undefined>;

/** Answers one page's requests, one at a time and within its limits. */
export class PageParts {
  /** Why a part that the page needed is missing for now. */
  failure?: RenderError;
  pending = 0;
  lastAnswerAt = performance.now();
  private readonly inTurn = pLimit(1);
  private requests = 0;
  private bytes = 0;

  constructor(
    private readonly fetchPart: FetchPart,
    private readonly scripts: ScriptCache,
    private readonly limits: RenderLimits,
    private readonly stop: AbortController,
  ) {}

  async answer(route: Route): Promise<void> {
    const request = route.request();
    // Some frameworks draw nothing until their style sheets have loaded.
    if (request.resourceType() === 'stylesheet') return route.fulfill({ contentType: 'text/css', body: '' });
    if (!isNeeded(request)) return route.abort('blockedbyclient');
    this.pending += 1;
    try {
      const response = await this.inTurn(() => this.responseTo(request));
      if (!response) return await route.abort('blockedbyclient');
      // Only its type and who may read it. Any other header could set a cookie or start a request.
      const allowed = response.headers['access-control-allow-origin'];
      const headers = {
        'content-type': response.headers['content-type'] ?? '',
        ...(allowed && { 'access-control-allow-origin': allowed }),
      };
      await route.fulfill({ status: response.status, headers, body: response.body });
    } finally {
      this.pending -= 1;
      this.lastAnswerAt = performance.now();
    }
  }

  /** Resolves once no request is under way, so that none outlives the visit. */
  async finished(): Promise<void> {
    await this.inTurn(() => undefined);
  }

  private async responseTo(request: Request): Promise<HttpResponse | undefined> {
    if (this.stop.signal.aborted) return undefined;
    const url = request.url();
    const isScript = request.resourceType() === 'script';
    const kept = isScript ? this.scripts.get(url) : undefined;
    const response = kept ?? (await this.download(request));
    if (response && isScript && !kept) this.scripts.keep(url, response);
    return response;
  }

  private async download(request: Request): Promise<HttpResponse | undefined> {
    const url = request.url();
    const bytesLeft = this.limits.bytes - this.bytes;
    if (++this.requests > this.limits.requests || bytesLeft <= 0) return undefined;
    try {
      const response = await this.fetchPart({
        url,
        method: request.method() === 'POST' ? 'POST' : 'GET',
        body: request.postData() ?? undefined,
        headers: passedHeaders(request),
        maxBytes: bytesLeft,
        maxDecodedBytes: bytesLeft,
        signal: this.stop.signal,
      });
      this.bytes += response?.body.length ?? 0;
      if (response && (response.status >= 500 || response.status === 429))
        this.noteFailure(url, `HTTP ${response.status}`);
      return response && (response.status < 300 || response.status >= 400) ? response : undefined;
    } catch (error) {
      if (!(error instanceof HttpError)) this.stop.abort(error);
      else if (error.kind === 'too-large') this.bytes = this.limits.bytes;
      else if (error.isTransient) this.noteFailure(url, describeError(error));
      return undefined;
    }
  }

  private noteFailure(url: string, why: string): void {
    this.failure ??= new RenderError(`the page needs ${url.slice(0, 200)}: ${why}`);
  }
}
