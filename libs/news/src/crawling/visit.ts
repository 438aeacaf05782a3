import { allDatasets, type Dataset } from '@sluice/news/datasets';
import type { RobotsRules } from '@sluice/news/listings';
import { isWorthRendering, noteRendering } from '@sluice/news/outlets';
import type { Browser, Rendering } from '@sluice/news/rendering';
import { siteHost } from '@sluice/news/urls';
import type { Database } from '@sluice/platform/database';
import { HttpError, type HttpRequest, type HttpResponse, redirectTarget } from '@sluice/platform/http';
import { type HostLease, listPausedHosts, registerHosts } from '@sluice/platform/pacing';
import { isAnswer, LISTING_RULES } from '@sluice/platform/retries';
import { decodeWebText } from '@sluice/platform/text';
import { setTimeout as sleep } from 'node:timers/promises';
import { cookieHeader, withCookies } from './cookies.js';
import { RequestRefused, VisitInterrupted } from './crawl-errors.js';
import type { HostLeases } from './host-leases.js';
import type { PacedSender } from './paced-sender.js';
import type { RobotsCache } from './robots-cache.js';

export const MAX_REDIRECTS = 10;
const BORROW_PATIENCE_MS = 30_000;
const BORROW_POLL_MS = 200;

export type RequestOptions = Omit<HttpRequest, 'url'>;

type Page = Pick<HttpResponse, 'url' | 'status' | 'headers' | 'body'>;

export interface VisitTerms {
  lease: HostLease;
  /** The dataset that the work is for. */
  dataset: Dataset;
  correlationId: string;
  stop: AbortSignal;
}

/** One worker's turn at one host. Every request that it makes is paced and obeys robots.txt. */
export class Visit {
  readonly lease: HostLease;
  readonly dataset: Dataset;
  readonly correlationId: string;
  private readonly stop: AbortSignal;

  constructor(
    private readonly database: Database,
    private readonly leases: HostLeases,
    private readonly robots: RobotsCache,
    private readonly sender: PacedSender,
    private readonly browser: Browser,
    terms: VisitTerms,
  ) {
    this.lease = terms.lease;
    this.dataset = terms.dataset;
    this.correlationId = terms.correlationId;
    this.stop = terms.stop;
  }

  /** One request. A redirect or an error status is the caller's to handle. */
  async get(url: string, options: RequestOptions = {}): Promise<HttpResponse> {
    const rules = await this.robotsFor(url);
    if (!rules.allows(url)) throw new RequestRefused('robots', 'robots.txt forbids it');
    return this.send({ ...options, url }, rules.crawlDelayMs);
  }

  /** As `get`, but through redirects, and again after a passing failure. */
  follow(url: string, options: RequestOptions = {}): Promise<HttpResponse> {
    return followRedirects(url, async (hop, cookie) => {
      // Outside the retries, since reading robots.txt has its own.
      await this.robotsFor(hop);
      return withRetries(() => this.get(hop, { ...options, headers: { ...options.headers, ...cookie } }));
    });
  }

  /**
   * Lets the scripts of an empty page draw it. A page that is no sure shell is rendered only while that may help its outlet.
   * Gives nothing if it is not rendered. Throws `RenderError` if the browser fails.
   */
  async render(
    page: Page,
    source: string,
    { isShell }: { isShell: boolean },
  ): Promise<(Omit<Rendering, 'html'> & { page: Page }) | undefined> {
    if (!isShell && !(await isWorthRendering(this.database, source))) return undefined;
    const served = { url: page.url, html: decodeWebText(page.body, page.headers['content-type']) };
    const borrowed = new Map<string, HostLease>();
    try {
      const rendering = await this.browser.render(
        served,
        (request) => this.getPart(request, borrowed),
        this.stop,
      );
      if (!rendering) return undefined;
      const { html, ...rest } = rendering;
      const headers = { 'content-type': 'text/html; charset=utf-8' };
      return { ...rest, page: { url: page.url, status: page.status, headers, body: Buffer.from(html) } };
    } catch (error) {
      throw this.stop.aborted ? new VisitInterrupted('stopping') : error;
    } finally {
      for (const lease of borrowed.values()) await this.leases.release(lease, this.correlationId);
    }
  }

  noteRendering(source: string, hasHelped: boolean): Promise<void> {
    return noteRendering(this.database, source, hasHelped);
  }

  async robotsFor(url: string): Promise<RobotsRules> {
    const rules = await this.robots.rulesFor(new URL(url).origin, (robotsUrl, options) =>
      followRedirects(robotsUrl, (hop, headers) =>
        withRetries(() => this.send({ ...options, headers, url: hop })),
      ),
    );
    if (siteHost(url) === this.lease.host) this.lease.crawlDelayMs = rules.crawlDelayMs;
    return rules;
  }

  /** A script or data for a page. Another host is borrowed once, until the page is drawn. */
  private async getPart(
    request: HttpRequest,
    borrowed: Map<string, HostLease>,
  ): Promise<HttpResponse | undefined> {
    const getHop = async (url: string) => {
      const host = siteHost(url);
      const rules = await this.robotsFor(url);
      if (!rules.allows(url)) throw new RequestRefused('robots', 'robots.txt forbids it');
      const held = host === this.lease.host ? this.lease : borrowed.get(host);
      const lease = held ?? (await this.borrow(host));
      if (!held) borrowed.set(host, lease);
      lease.crawlDelayMs = rules.crawlDelayMs;
      // What a page sends to one address is not for another.
      const hop =
        url === request.url
          ? request
          : { ...request, url, method: undefined, body: undefined, headers: undefined };
      try {
        return await this.sender.send(lease, this.dataset, hop, this.stop, {
          isPartOfPage: held !== undefined,
        });
      } catch (error) {
        throw lease.pause && lease !== this.lease ? pausedError(lease) : error;
      }
    };
    try {
      return await followRedirects(request.url, getHop);
    } catch (error) {
      if (error instanceof RequestRefused) return undefined;
      throw error;
    }
  }

  /** A feed or a sitemap may live on another host, which has a pace of its own. */
  private async send(request: HttpRequest, crawlDelayMs?: number): Promise<HttpResponse> {
    const { sender, leases } = this;
    const host = siteHost(request.url);
    if (host === this.lease.host) return sender.send(this.lease, this.dataset, request, this.stop);
    const borrowed = await this.borrow(host);
    borrowed.crawlDelayMs = crawlDelayMs ?? borrowed.crawlDelayMs;
    try {
      return await sender.send(borrowed, this.dataset, request, this.stop);
    } catch (error) {
      throw borrowed.pause ? pausedError(borrowed) : error;
    } finally {
      await leases.release(borrowed, this.correlationId);
    }
  }

  /** Gives up in time, so two visits that each want the other's host cannot wait for ever. */
  private async borrow(host: string): Promise<HostLease> {
    const { database, leases } = this;
    await registerHosts(database, [host]);
    const datasets = await allDatasets(database);
    const deadline = Date.now() + BORROW_PATIENCE_MS * (1 + Math.random());
    while (Date.now() < deadline) {
      if (this.stop.aborted) throw new VisitInterrupted('stopping');
      const [lease] = await leases.claim([{ host, dataset: this.dataset }], datasets);
      if (lease) return lease;
      if ((await listPausedHosts(database, [host])).length > 0) break;
      await sleep(BORROW_POLL_MS);
    }
    throw new HttpError('circuit-open', `${host} is paused or busy`);
  }
}

const pausedError = ({ host, pause }: HostLease) =>
  new HttpError('circuit-open', `${host} is paused (${pause!.reason})`);

/** The host's slowdown after each failure is the backoff between the attempts. */
async function withRetries(send: () => Promise<HttpResponse>): Promise<HttpResponse> {
  const rule = LISTING_RULES.failure;
  for (let attempt = 1; attempt < rule.attempts; attempt++) {
    try {
      const response = await send();
      if (!isAnswer(rule, response.status)) return response;
    } catch (error) {
      if (!isAnswer(rule, error)) throw error;
    }
  }
  return send();
}

async function followRedirects(
  url: string,
  get: (url: string, headers: { cookie?: string }) => Promise<HttpResponse>,
): Promise<HttpResponse> {
  const asked = new Set<string>();
  let jar: string | null = null;
  for (let hop = url; asked.size <= MAX_REDIRECTS;) {
    const headers = cookieHeader(jar, hop);
    // The same address with a new cookie is no loop.
    const request = `${hop} ${headers.cookie}`;
    if (asked.has(request)) break;
    asked.add(request);
    const response = await get(hop, headers);
    const target = redirectTarget(response);
    if (!target) return response;
    if (!/^https?:/.test(target))
      throw new RequestRefused('bad_redirect', 'it redirects to an address that is not http or https');
    hop = target;
    jar = withCookies(jar, response);
  }
  throw new RequestRefused('bad_redirect', `its redirects loop, or pass the limit of ${MAX_REDIRECTS}`);
}
