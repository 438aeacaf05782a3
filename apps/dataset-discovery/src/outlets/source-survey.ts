import type { Recipe } from '@sluice/contracts';
import { isSection } from '@sluice/news/urls';
import type { ListingReader } from '../listings/listing-reader.js';
import type { Listing, ListingRef } from '../listings/listing.js';
import { ArchiveSurvey } from './archive-survey.js';
import type { LinkSelection } from './link-selection.js';
import { childrenToRead, newestPossible, oldestKnown } from './sitemap-order.js';

const MAX_SITEMAP_DEPTH = 4;
const MAX_SITEMAPS = 50;
const MAX_BACKFILL_SITEMAPS = 1000;
const MAX_FEEDS = 5;
const MAX_FORWARDS = 3;
const USUAL_SITEMAP_PATH = '/sitemap.xml';
const USUAL_FEED_PATHS = ['feed', 'rss.xml'];

/** Reads one outlet's listings into a selection. */
export class SourceSurvey {
  /** The home page, where it finally led. */
  home?: Listing;
  /** The cap was filled before all sitemaps were read. */
  hasUnreadSitemaps = false;
  private readonly sitemapsRead = new Map<string, number>();
  private readonly maxSitemaps: number;
  private readonly fronts = new Map<string, Listing>();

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
    const home = await this.findHome(homeUrl);
    const page = this.home;
    const origin = page?.finalUrl ?? homeUrl;
    const { scope } = this.selection;
    // A feed that the list names may live anywhere.
    if (page?.isPage) scope.adoptHome(origin);
    const folder = isSection(scope.source)
      ? `${new URL(origin).pathname.replace(/\/(?:[^/]*\.\w+)?$/, '')}/`
      : '/';
    const guess = (kind: ListingRef['kind'], path: string) => ({
      kind,
      url: new URL(path, origin).href,
      isGuess: true,
    });

    const declared = this.childrenWorthReading(await this.reader.declaredSitemaps(origin));
    const sitemaps = await this.thoseThatAdd(declared.map(({ url }) => ({ kind: 'sitemap', url })));
    if (sitemaps.length === 0)
      sitemaps.push(...(await this.thoseThatAdd([guess('sitemap', USUAL_SITEMAP_PATH)])));

    const announced = (page?.feeds ?? [])
      .slice(0, MAX_FEEDS)
      .map((url): ListingRef => ({ kind: 'feed', url }));
    const feeds = await this.thoseThatAdd(announced);
    for (const path of USUAL_FEED_PATHS) {
      if (this.selection.isEmpty) feeds.push(...(await this.thoseThatAdd([guess('feed', folder + path)])));
    }
    // A feed is the quickest sign that a site has changed, so one is kept even if it adds nothing.
    if (feeds.length === 0) feeds.push(...announced.filter((feed) => this.reader.hasRead(feed)).slice(0, 1));
    return [...feeds, ...sitemaps, ...(await this.thoseThatAdd([home]))].map(({ kind, url }) => ({
      kind,
      url,
    }));
  }

  async readRecipe(recipe: Recipe | null): Promise<void> {
    for (const url of [...(recipe?.feeds ?? []), ...(recipe?.startPages ?? [])])
      await this.collect({ kind: 'home', url });
  }

  /** Goes on from each front page that was read, as far back as the window asks. */
  async reachBack(): Promise<void> {
    const archives = new ArchiveSurvey(this.reader, this.selection);
    for (const front of this.fronts.values()) await archives.reachBack(front);
  }

  private async findHome(url: string, forwards = 0): Promise<ListingRef> {
    const ref: ListingRef = { kind: 'home', url };
    this.home = await this.reader.read(ref);
    const target = this.home?.forwardsTo;
    return target && target !== url && forwards < MAX_FORWARDS ? this.findHome(target, forwards + 1) : ref;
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
    if (!listing.isPage) return this.addListing(ref, listing, depth);
    const { scope } = this.selection;
    // A section that now leads to its host's front page must not take that page's stories.
    if (isSection(scope.source) && scope.has(ref.url) && !scope.has(listing.finalUrl)) {
      this.reader.note(`${ref.url} now leads to ${listing.finalUrl}`);
      return 0;
    }
    this.fronts.set(listing.finalUrl, listing);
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
    const added = listing ? await this.addListing(ref, listing, depth) : 0;
    this.sitemapsRead.set(ref.url, added);
    return added;
  }

  /** A section reads the sitemaps that are named after it first, since its host may have thousands. */
  private childrenWorthReading(children: Listing['sitemaps']): Listing['sitemaps'] {
    const { scope, window } = this.selection;
    const inOrder = childrenToRead(children, window);
    const name = isSection(scope.source) && scope.source.split('/').at(-1)!;
    const isNamed = (url: string) => Number(name && url.toLowerCase().includes(name));
    return inOrder.sort((a, b) => isNamed(b.url) - isNamed(a.url));
  }

  private async addListing(
    { kind, url }: ListingRef,
    { links, sitemaps }: Listing,
    depth: number,
  ): Promise<number> {
    const { scope, reach, sitemapReach } = this.selection;
    // A host's feed is not its section's, and a sitemap on another host may be another paper's.
    const isOwnListing = kind === 'home' || scope.has(url) || (kind === 'feed' && !isSection(scope.source));
    // An index with nothing in today's window may have something in tomorrow's.
    let added =
      this.selection.addListed(links, kind === 'sitemap' ? kind : 'feed', isOwnListing) + sitemaps.length;
    const wanted = new Set(this.childrenWorthReading(sitemaps));
    for (const child of scope.has(url) ? childrenToRead(sitemaps, {}) : []) {
      sitemapReach.include(oldestKnown(child));
      // A child that is read dates its own stories.
      if (!wanted.has(child)) reach.include(oldestKnown(child));
    }
    for (const child of wanted) {
      const newest = newestPossible(child);
      if (newest && this.selection.isFilledAfter(newest)) {
        this.hasUnreadSitemaps = true;
        break;
      }
      const dates = child.publishedAt && { changedAt: child.publishedAt, unchangedAfter: newest };
      added += await this.collect({ kind: 'sitemap', url: child.url, ...dates }, depth + 1);
    }
    return added;
  }
}
