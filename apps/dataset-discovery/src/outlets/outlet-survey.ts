import type { ListingName, Platform } from '@sluice/contracts';
import { LISTING_LAG_MS } from '@sluice/news/health';
import { platformIn } from '@sluice/news/listings';
import type { Outlet, PlannedListing } from '@sluice/news/outlets';
import { isSection } from '@sluice/news/urls';
import { ArchivePages } from '../listings/archive-pages.js';
import { readFront } from '../listings/kinds/home-page.js';
import type { Address, Holding, ListingKind, Reading, Site, Survey } from '../listings/listing-kind.js';
import { LISTING_KINDS } from '../listings/listing-kinds.js';
import type { ListingReader } from '../listings/listing-reader.js';
import type { Listing } from '../listings/listing.js';
import { asSitemapEntry, isInWindow } from './link-dates.js';
import type { LinkSelection } from './link-selection.js';
import type { ListingTexts } from './listing-texts.js';

const MAX_FORWARDS = 3;
const KINDS = Object.entries(LISTING_KINDS) as [ListingName, ListingKind][];

/** Reads one outlet's listings into a selection, kind after kind. */
export class OutletSurvey implements Survey {
  /** The home page, where it finally led, if the outlet was explored. */
  home?: Listing;
  platform?: Platform;
  hasUnreadSitemaps = false;
  readonly fronts = new Map<string, Listing>();
  readonly readings = new Map<ListingName, Reading>();

  constructor(
    readonly reader: ListingReader,
    readonly selection: LinkSelection,
    readonly texts: ListingTexts,
    private readonly outlet: Pick<Outlet, 'homeUrl' | 'platform' | 'recipe'>,
    /** The listings that have left out a story before. */
    private readonly voided: ListingName[] = [],
  ) {
    this.platform = outlet.platform ?? undefined;
  }

  /** Reads only the listings that worked before. Returns whether they still do. */
  async revisit(plan: PlannedListing[]): Promise<boolean> {
    await this.readKinds((name) => plan.filter(({ kind }) => kind === name).map(({ url }) => ({ url })));
    const hasFailed = plan.some(({ url }) => (this.reader.outcomeOf(url) ?? 'read') !== 'read');
    return !hasFailed && (!this.selection.isEmpty || this.holders().length > 0);
  }

  /** Looks for every kind of listing. */
  async explore(homeUrl: string): Promise<void> {
    const site = await this.findSite(homeUrl);
    this.platform = site.platform;
    await this.readKinds((name) =>
      this.holders().includes(name) && name !== 'feed' ? [] : LISTING_KINDS[name].find(site, this),
    );
  }

  /** Reads what the recipe names, and goes on from each front page if no listing has reached as far back as the window. */
  async readRest(): Promise<void> {
    const { recipe } = this.outlet;
    for (const url of [...(recipe?.feeds ?? []), ...(recipe?.startPages ?? [])]) await readFront(url, this);
    if (this.isProved() && !recipe?.startPages) return;
    const archives = new ArchivePages(this.reader, this.selection);
    for (const front of this.fronts.values()) await archives.reachBack(front);
  }

  /** What the listings hold, less those that lack a story which another has shown. */
  holdings(): [ListingName, Holding][] {
    const { since: from, until: to } = this.selection.window;
    return [...this.readings].flatMap(([name, { holding }]): [ListingName, Holding][] => {
      if (!holding) return [];
      const since = Math.max(holding.since ?? Infinity, +(from ?? -Infinity));
      const until = Math.min(holding.until - LISTING_LAG_MS, +(to ?? Infinity));
      return this.selection.isLeftOutOf(name, { since, until }) ? [] : [[name, holding]];
    });
  }

  holders(): ListingName[] {
    return this.holdings()
      .map(([name]) => name)
      .filter((name) => !this.voided.includes(name));
  }

  /** The first listing that holds all that the visit asks for. */
  prover(): ListingName | undefined {
    const { readBackTo, isBackfill } = this.selection.window;
    const reaches = (since = -Infinity) =>
      readBackTo || isBackfill
        ? since <= +(readBackTo ?? 0) || this.selection.isFilledAfter(since - 2)
        : true;
    return this.holdings().find(
      ([name, { since }]) =>
        !this.voided.includes(name) && reaches(since) && (since !== undefined || !isBackfill),
    )?.[0];
  }

  /** Whether a listing holds all that came after `time`. */
  reaches(time: Date): boolean {
    return this.holdings().some(
      ([name, { since = -Infinity }]) => since <= +time && !this.voided.includes(name),
    );
  }

  async apiUrl(): Promise<string | undefined> {
    if (this.platform !== 'WordPress') return undefined;
    return (this.home ?? (await this.reader.stored(this.outlet.homeUrl)))?.apiUrl;
  }

  isProved(): boolean {
    return this.prover() !== undefined;
  }

  async addListed(name: ListingName, url: string, { format, links }: Listing): Promise<number> {
    const { scope, window } = this.selection;
    const textKind = format === 'posts' ? 'api' : 'feed';
    for (const link of links) {
      if (
        !link.text ||
        !this.texts.wants(textKind) ||
        !scope.hasExactly(link.url) ||
        !isInWindow(link, window)
      )
        continue;
      if ((await this.reader.robotsFor(link.url)).allows(link.url)) this.texts.add(textKind, link, url);
    }
    // A host's feed is not its section's, and a sitemap on another host may be another paper's.
    const isOwn =
      name === 'home' ||
      url === this.outlet.homeUrl ||
      scope.has(url) ||
      (name === 'feed' && !isSection(scope.outletKey));
    return format === 'sitemap'
      ? this.selection.addListed(name, links.map(asSitemapEntry), 'sitemap', isOwn)
      : this.selection.addListed(name, links, 'feed', isOwn);
  }

  private async readKinds(addressesOf: (name: ListingName) => Address[]): Promise<void> {
    for (const [name, kind] of KINDS) {
      const addresses = addressesOf(name);
      if (addresses.length > 0 && (kind.isNeeded?.(this) ?? true))
        this.readings.set(name, await kind.read(addresses, this));
    }
  }

  private async findSite(url: string, forwards = 0): Promise<Site> {
    const home = (this.home = await this.reader.read({ format: 'page', url }));
    if (home?.forwardsTo && home.forwardsTo !== url && forwards < MAX_FORWARDS)
      return this.findSite(home.forwardsTo, forwards + 1);
    const { scope } = this.selection;
    const origin = home?.finalUrl ?? url;
    // A feed that the list names may live anywhere.
    if (home?.format === 'page') scope.adoptHome(origin);
    this.texts.wall ??= home?.wall;
    const folder = isSection(scope.outletKey)
      ? `${new URL(origin).pathname.replace(/\/(?:[^/]*\.\w+)?$/, '')}/`
      : '/';
    const { sitemaps } = await this.reader.robotsFor(origin);
    return {
      homeUrl: url,
      home,
      platform: home?.platform ?? platformIn(sitemaps.join(' ')) ?? 'other',
      declaredSitemaps: sitemaps,
      guess: (path) => ({ url: new URL(path, new URL(folder, origin)).href, isGuess: true }),
    };
  }
}
