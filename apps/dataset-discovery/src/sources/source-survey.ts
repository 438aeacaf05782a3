import { siteHost } from '@sluice/news/links';
import type { Listing, ListingRef } from '../listings/listing.js';
import type { ListingReader } from '../listings/listing-reader.js';
import type { LinkSelection } from './link-selection.js';
import { childrenToRead, newestPossible } from './sitemap-order.js';

const MAX_SITEMAP_DEPTH = 4;
const MAX_SITEMAPS = 50;
const MAX_BACKFILL_SITEMAPS = 1000;
const MAX_FEEDS = 5;
const USUAL_SITEMAP_PATH = '/sitemap.xml';
const USUAL_FEED_PATHS = ['/feed', '/rss.xml'];

/** Reads one source's listings into a selection. */
export class SourceSurvey {
  private readonly sitemapsRead = new Map<string, number>();
  private readonly maxSitemaps: number;

  constructor(
    private readonly reader: ListingReader,
    private readonly selection: LinkSelection,
  ) {
    this.maxSitemaps = selection.window.isBackfill ? MAX_BACKFILL_SITEMAPS : MAX_SITEMAPS;
  }

  /** Reads only the listings that worked before. */
  async revisit(plan: ListingRef[]): Promise<void> {
    for (const listing of plan) await this.collect(listing);
  }

  /** Looks everywhere, and returns the listings worth a revisit: a feed, and all that added something. */
  async explore(homeUrl: string): Promise<ListingRef[]> {
    const home: ListingRef = { kind: 'home', url: homeUrl };
    const page = await this.reader.read(home);
    const origin = page?.finalUrl ?? homeUrl;
    this.selection.adoptHost(siteHost(origin));
    const guess = (kind: ListingRef['kind'], path: string) => ({
      kind,
      url: new URL(path, origin).href,
      isGuess: true,
    });

    const declared = childrenToRead(await this.reader.declaredSitemaps(origin), this.selection.window);
    const sitemaps = await this.thoseThatAdd(declared.map(({ url }) => ({ kind: 'sitemap', url })));
    if (sitemaps.length === 0)
      sitemaps.push(...(await this.thoseThatAdd([guess('sitemap', USUAL_SITEMAP_PATH)])));

    const announced = (page?.feeds ?? [])
      .slice(0, MAX_FEEDS)
      .map((url): ListingRef => ({ kind: 'feed', url }));
    const feeds = await this.thoseThatAdd(announced);
    for (const path of USUAL_FEED_PATHS) {
      if (this.selection.isEmpty) feeds.push(...(await this.thoseThatAdd([guess('feed', path)])));
    }
    // A feed is the quickest sign that a site has changed, so one is kept even if it adds nothing.
    if (feeds.length === 0) feeds.push(...announced.filter((feed) => this.reader.hasRead(feed)).slice(0, 1));
    return [...feeds, ...sitemaps, ...(await this.thoseThatAdd([home]))].map(({ kind, url }) => ({
      kind,
      url,
    }));
  }

  private async thoseThatAdd(listings: ListingRef[]): Promise<ListingRef[]> {
    const useful: ListingRef[] = [];
    for (const listing of listings) if ((await this.collect(listing)) > 0) useful.push(listing);
    return useful;
  }

  /** Returns a number above 0 if the listing has something that the others lack. */
  private async collect(ref: ListingRef, depth = 1): Promise<number> {
    if (ref.kind === 'sitemap') return this.collectSitemap(ref, depth);
    const listing = await this.reader.read(ref);
    if (!listing) return 0;
    if (!listing.isPage) return this.addListing(listing, depth);
    this.selection.adoptHost(siteHost(listing.finalUrl));
    return this.selection.addLinked(listing.links);
  }

  private async collectSitemap(ref: ListingRef, depth: number): Promise<number> {
    // Indexes nest and loop.
    const known = this.sitemapsRead.get(ref.url);
    if (known !== undefined) return depth === 1 ? known : 0;
    if (depth > MAX_SITEMAP_DEPTH || this.sitemapsRead.size >= this.maxSitemaps) {
      this.reader.note(
        `sitemaps past the limit (${MAX_SITEMAP_DEPTH} deep, ${this.maxSitemaps} in all) were not read`,
      );
      return 0;
    }
    this.sitemapsRead.set(ref.url, 0);
    const listing = await this.reader.read(ref);
    const added = listing ? await this.addListing(listing, depth) : 0;
    this.sitemapsRead.set(ref.url, added);
    return added;
  }

  private async addListing({ links, sitemaps }: Listing, depth: number): Promise<number> {
    // An index with nothing in today's window may have something in tomorrow's.
    let added = this.selection.addListed(links) + sitemaps.length;
    for (const child of childrenToRead(sitemaps, this.selection.window)) {
      const newest = newestPossible(child);
      if (newest && this.selection.isFilledAfter(newest)) break;
      const dates = child.publishedAt && { changedAt: child.publishedAt, unchangedAfter: newest };
      added += await this.collect({ kind: 'sitemap', url: child.url, ...dates }, depth + 1);
    }
    return added;
  }
}
