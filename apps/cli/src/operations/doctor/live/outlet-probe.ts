import type { CrawlConfig } from '@sluice/news/crawling';
import { extractArticle } from '@sluice/news/extraction';
import {
  type ListedLink,
  listingText,
  parseFeed,
  parseHomePage,
  parseRobots,
  parseSitemap,
  type RobotsRules,
} from '@sluice/news/listings';
import { classifyUrl, siteHost } from '@sluice/news/urls';
import { describeError } from '@sluice/platform/errors';
import { HttpClient, type HttpResponse, redirectTarget, ROBOTS_AGENT } from '@sluice/platform/http';
import { decodeWebText } from '@sluice/platform/text';
import { assertServed, Finding, type Probe, type ProbeRequests } from './probe.js';

const USUAL_GAP_SECONDS = 2;
const LONGEST_GAP_MS = 60_000;

const textOf = ({ body, headers }: HttpResponse) => decodeWebText(body, headers['content-type']);

/** Reads one site as an anonymous visitor who obeys its robots.txt. */
class SiteReader {
  private readonly rules = new Map<string, RobotsRules>();

  constructor(
    private readonly requests: ProbeRequests,
    private gapMs: number,
  ) {}

  async robotsOf(address: string): Promise<RobotsRules> {
    const { origin } = new URL(address);
    const known = this.rules.get(origin);
    if (known) return known;
    let response = await this.send(`${origin}/robots.txt`);
    const origins = [origin];
    for (let target; (target = redirectTarget(response)); response = await this.send(target)) {
      if (new URL(target).pathname === '/robots.txt') origins.push(new URL(target).origin);
    }
    if (response.status >= 500 || response.status === 429) assertServed(response);
    const text = response.status === 200 ? textOf(response) : '';
    for (const each of origins) this.rules.set(each, parseRobots(text, each, ROBOTS_AGENT));
    this.gapMs = Math.max(this.gapMs, this.rules.get(origin)!.crawlDelayMs);
    if (this.gapMs > LONGEST_GAP_MS)
      throw new Finding(
        'refused',
        `Its robots.txt asks for ${this.gapMs / 1000} s between requests. A crawl waits, but this check does not.`,
      );
    return this.rules.get(origin)!;
  }

  async get(url: string): Promise<HttpResponse> {
    if (!(await this.robotsOf(url)).allows(url))
      throw new Finding('refused', `Its robots.txt forbids ${url}.`);
    const response = await this.send(url);
    const target = redirectTarget(response);
    if (target) return this.get(target);
    assertServed(response);
    if (response.status !== 200) throw new Finding('unreachable', `${url} answered HTTP ${response.status}.`);
    return response;
  }

  private send(url: string): Promise<HttpResponse> {
    return this.requests.send({ url }, this.gapMs);
  }
}

async function linksIn(site: SiteReader, url: string, isFeed: boolean): Promise<ListedLink[]> {
  const { body, headers } = await site.get(url);
  try {
    const text = listingText(body, headers['content-type']);
    return isFeed ? parseFeed(text, url) : parseSitemap(text, url).links;
  } catch (error) {
    throw new Finding('changed', `${url} cannot be read: ${describeError(error)}.`);
  }
}

async function tryOutlet(site: SiteReader, address: string): Promise<string> {
  const home = await site.get(address);
  const robots = await site.robotsOf(home.url);
  const isOpen = (url: string) => siteHost(url) === siteHost(home.url) && robots.allows(url);
  const { links, feeds } = parseHomePage(textOf(home), home.url);
  const feed = feeds.find(isOpen);
  const listing = feed ?? robots.sitemaps.find(isOpen);
  const listed = listing ? await linksIn(site, listing, listing === feed) : [];
  const story = [...listed, ...links].find(({ url }) => isOpen(url) && classifyUrl(url).isArticle);
  if (!story)
    throw new Finding('changed', `${listing ?? home.url} lists no story that Sluice may read.`, 'links');
  const page = await site.get(story.url);
  const { verdict, reason, title, text } = extractArticle(textOf(page), page.url);
  if (verdict === 'paywalled') throw new Finding('refused', `${page.url} is behind a paywall.`);
  if (verdict !== 'article') throw new Finding('changed', `${page.url} gives no story: ${reason}.`, 'text');
  return `It lists stories, and "${title}" has ${text.length} characters.`;
}

export function outletProbe(address: string, { settings, guard, override }: CrawlConfig): Probe {
  const gapMs = 1000 * (override.interRequestMin ?? USUAL_GAP_SECONDS);
  return {
    name: 'outlet',
    maxRequests: 7,
    http: new HttpClient({
      contactUrl: settings.contactUrl,
      guard,
      breaker: 'off',
      timeoutMs: 1000 * settings.timeoutSeconds,
    }),
    run: (requests) => tryOutlet(new SiteReader(requests, gapMs), address),
  };
}
