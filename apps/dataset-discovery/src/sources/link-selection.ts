import {
  classifyUrl,
  dateInUrl,
  isWorthFetching,
  type ListedLink,
  siteHost,
  urlKey,
} from '@sluice/news/links';
import type { DiscoveryWindow } from './discovery-window.js';

interface Candidate extends ListedLink {
  mayBeArticle: boolean;
  looksLikeArticle: boolean;
}

/** Links past a cap are kept a little longer, so that a date from one listing still applies in the next. */
const MIN_REMEMBERED = 5000;

const isWithinSite = (host: string, site: string) => host === site || host.endsWith(`.${site}`);
const timeOf = (link: ListedLink) => (link.publishedAt ?? dateInUrl(link.url)?.start)?.getTime();
const earlier = (a: Date | null, b: Date | null) => (a && b ? (a < b ? a : b) : (a ?? b));

function isInWindow(link: ListedLink, { since, until }: DiscoveryWindow): boolean {
  const span = link.publishedAt ? { start: link.publishedAt, end: link.publishedAt } : dateInUrl(link.url);
  // An undated link may well be new, but nothing places it in a past period.
  if (!span) return until === undefined;
  return (!since || span.end >= since) && (!until || span.start < until);
}

function commonestHost(links: ListedLink[]): string | undefined {
  const counts = new Map<string, number>();
  for (const host of links.map((link) => siteHost(link.url))) counts.set(host, (counts.get(host) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Gathers one source's links from its listings, and picks the newest in the window. */
export class LinkSelection {
  private candidates = new Map<string, Candidate>();
  private readonly sites: Set<string>;

  constructor(
    host: string,
    readonly window: DiscoveryWindow,
  ) {
    this.sites = new Set([host]);
  }

  get isEmpty(): boolean {
    return this.candidates.size === 0;
  }

  /** Counts links to this host as the source's own, as when its home page redirects there. */
  adoptHost(host: string): void {
    this.sites.add(host);
  }

  /** Adds a feed's or sitemap's links, and returns how many possible articles no listing had yet. */
  addListed(links: ListedLink[]): number {
    // An outlet that has moved lists nothing under its old name.
    const newHost = links.some((link) => this.isOwn(link)) ? undefined : commonestHost(links);
    return this.add(links.filter((link) => this.isOwn(link) || siteHost(link.url) === newHost));
  }

  /** Adds a page's links, less its menus and those that leave the site. */
  addLinked(links: ListedLink[]): number {
    return this.add(
      links.filter((link) => this.sites.has(siteHost(link.url)) && isWorthFetching(classifyUrl(link.url))),
    );
  }

  /** Whether the cap is already filled with articles newer than `time`. */
  isFilledAfter(time: Date): boolean {
    let count = 0;
    for (const link of this.candidates.values()) {
      if (link.mayBeArticle && link.publishedAt && link.publishedAt > time && isInWindow(link, this.window))
        count++;
    }
    return count >= this.window.maxArticles;
  }

  selected(): ListedLink[] {
    return this.ranked()
      .map(([, link]) => link)
      .filter((link) => isInWindow(link, this.window))
      .slice(0, this.window.maxArticles);
  }

  private isOwn(link: ListedLink): boolean {
    const host = siteHost(link.url);
    return [...this.sites].some((site) => isWithinSite(host, site));
  }

  private add(links: ListedLink[]): number {
    let added = 0;
    for (const link of links) {
      const key = urlKey(link.url);
      const known = this.candidates.get(key);
      if (known) {
        known.title ??= link.title;
        // A sitemap dates the last edit, and a feed the publication.
        known.publishedAt = earlier(known.publishedAt, link.publishedAt);
        continue;
      }
      const verdict = classifyUrl(link.url);
      const mayBeArticle = isWorthFetching(verdict);
      this.candidates.set(key, { ...link, mayBeArticle, looksLikeArticle: verdict.isArticle });
      if (mayBeArticle) added++;
    }
    const room = this.window.maxArticles + MIN_REMEMBERED;
    if (this.candidates.size > room) this.candidates = new Map(this.ranked().slice(0, room));
    return added;
  }

  /** In the window first, then possible articles, then the newest; undated ones keep the listing's order. */
  private ranked(): [string, Candidate][] {
    return [...this.candidates]
      .map((entry) => {
        const link = entry[1];
        const rank = 2 * Number(isInWindow(link, this.window)) + Number(link.mayBeArticle);
        return { entry, rank, time: timeOf(link) ?? 0, looksRight: Number(link.looksLikeArticle) };
      })
      .sort((a, b) => b.rank - a.rank || b.time - a.time || b.looksRight - a.looksRight)
      .map(({ entry }) => entry);
  }
}
