import type { Recipe } from '@sluice/contracts';
import type { ListedLink } from '@sluice/news/listings';
import {
  classifyUrl,
  dateInUrl,
  hostOfOutlet,
  isSection,
  isWorthFetching,
  recipeTakes,
  urlKey,
  withoutVisitorIds,
} from '@sluice/news/urls';
import { crc32 } from 'node:zlib';
import type { DiscoveryWindow } from './discovery-window.js';
import { countStories, OutletScope, type Strays } from './outlet-scope.js';

interface Candidate extends ListedLink {
  mayBeArticle: boolean;
  looksLikeArticle: boolean;
}

/** The dates of the oldest and the newest story that some listings show. */
export class Reach {
  from: Date | null = null;
  until: Date | null = null;

  include(date: Date | undefined): void {
    if (!date) return;
    if (!this.from || date < this.from) this.from = date;
    if (!this.until || date > this.until) this.until = date;
  }
}

/** Links past a cap are kept a little longer, so that a date from one listing still applies in the next. */
const MIN_REMEMBERED = 5000;
const MIN_SISTER_HEADLINES = 2;
/** A day in an address is the outlet's, which may be this far from the same day in UTC. */
const ZONE_SLACK_MS = 86_400_000;

export const dateOf = (link: ListedLink): Date | undefined =>
  link.publishedAt ?? link.listedAt ?? dateInUrl(link.url)?.start;
const earlier = (a: Date | null, b: Date | null) => (a && b ? (a < b ? a : b) : (a ?? b));

function isInWindow(link: ListedLink, { since, until }: DiscoveryWindow): boolean {
  const at = link.publishedAt ?? link.listedAt;
  const span = at ? { start: at, end: at } : dateInUrl(link.url);
  // An undated link may well be new, but nothing places it in a past period.
  if (!span) return until === undefined || link.isUnplaced === true;
  return (!since || span.end >= since) && (!until || span.start < until);
}

/** A sitemap dates the last edit, and some sites touch every story at once. An older date in the address then wins. */
function withoutTouchedDate(link: ListedLink): ListedLink {
  const end = link.publishedAt && dateInUrl(link.url)?.end.getTime();
  return end && link.publishedAt!.getTime() > end + ZONE_SLACK_MS ? { ...link, publishedAt: null } : link;
}

/** Gathers one outlet's links from its listings, and picks the newest in the window. */
export class LinkSelection {
  readonly scope: OutletScope;
  readonly reach = new Reach();
  readonly sitemapReach = new Reach();
  readonly warnings: string[] = [];
  private candidates = new Map<string, Candidate>();
  /** The checksums of links in the window that no longer fit in memory. */
  private readonly dropped = new Set<number>();
  private readonly strays: (Strays & { from: 'page' | 'feed' | 'sitemap' })[] = [];
  private readonly recipe?: Recipe | null;

  constructor(
    source: string,
    readonly window: DiscoveryWindow,
    { otherHosts = [], recipe }: { otherHosts?: string[]; recipe?: Recipe | null } = {},
  ) {
    this.scope = new OutletScope(source, [...otherHosts, ...(recipe?.hosts ?? [])]);
    this.recipe = recipe;
  }

  get isEmpty(): boolean {
    return this.candidates.size === 0 && this.strays.length === 0;
  }

  /** Adds a feed's or sitemap's links, and returns how many possible articles no listing had yet. */
  addListed(listed: ListedLink[], from: 'feed' | 'sitemap', isOwnListing: boolean): number {
    const links = withoutVisitorIds(listed).map((link) =>
      from === 'sitemap' ? withoutTouchedDate(link) : link,
    );
    const own = links.filter(({ url }) => this.scope.has(url));
    if (from === 'sitemap') for (const link of own) this.sitemapReach.include(dateOf(link));
    const strays = own.length === 0 && isOwnListing ? this.scope.straysAmong(links) : undefined;
    if (strays) this.strays.push({ ...strays, from });
    return this.add(own, true) + (strays?.links.length ?? 0);
  }

  /** Adds a page's links, less its menus and those that leave the site. */
  addLinked(linked: ListedLink[]): number {
    const links = withoutVisitorIds(linked).filter(
      ({ url }) => recipeTakes(this.recipe, url) ?? isWorthFetching(classifyUrl(url)),
    );
    const own = links.filter(({ url }) => this.scope.hasExactly(url));
    const strays = this.scope.straysAmong(links);
    const needed = strays?.host === hostOfOutlet(this.scope.source) ? 1 : MIN_SISTER_HEADLINES;
    const leadsAway = strays && strays.stories >= needed && 3 * strays.stories >= 2 * countStories(links);
    if (leadsAway) this.strays.push({ ...strays, from: 'page' });
    return this.add(own, false) + (leadsAway ? strays.links.length : 0);
  }

  /**
   * Decides on the links that lie outside the scope. An outlet with hardly a story of its own publishes where they
   * lead: on a sister domain, at a new address, or, for a section, elsewhere on its host.
   */
  settleStrays(): void {
    const { source } = this.scope;
    const ownStories = [...this.candidates.values()].filter((link) => link.looksLikeArticle).length;
    for (const { host, links, stories, from } of this.strays.splice(0)) {
      const isOwnHost = isSection(source) && host === hostOfOutlet(source);
      const isTheirs = from === 'page' && !isOwnHost ? stories >= 2 * ownStories : ownStories === 0;
      if (isTheirs && !isOwnHost) this.scope.adopt(host);
      // A feed's proxy redirects to the stories. Extraction turns down a link that ends on another site.
      if (isTheirs || this.scope.keys.has(host) || (from === 'feed' && !isOwnHost))
        this.add(links, from !== 'page');
      else if (!isOwnHost)
        this.warnings.push(
          `${links.length} links to ${host} were left; if they are this outlet's, name that host in its recipe`,
        );
    }
  }

  /** Whether the cap is already filled with articles newer than `time`. */
  isFilledAfter(time: Date): boolean {
    let count = 0;
    for (const link of this.candidates.values()) {
      if (link.mayBeArticle && dateOf(link)! > time && isInWindow(link, this.window)) count++;
    }
    return count >= this.window.maxArticles;
  }

  /** `beyondCap` are stories in the window that the cap leaves, and `forgotten` is how many more there were. */
  result() {
    const all = this.ranked().map(([, link]) => link);
    const inWindow = all.filter((link) => isInWindow(link, this.window));
    return {
      selected: inWindow.slice(0, this.window.maxArticles),
      beyondCap: inWindow.slice(this.window.maxArticles).filter((link) => link.mayBeArticle),
      forgotten: this.dropped.size,
      undated: this.window.until
        ? all.filter((link) => link.looksLikeArticle && !dateOf(link) && !link.isUnplaced).length
        : 0,
    };
  }

  private add(links: ListedLink[], hasExactDates: boolean): number {
    let added = 0;
    for (const link of links) {
      const key = urlKey(link.url);
      const known = this.candidates.get(key);
      if (known) {
        known.title ??= link.title;
        known.isUnplaced ||= link.isUnplaced;
        if (!dateOf(known)) known.listedAt = link.listedAt;
        // A sitemap dates the last edit, and a feed the publication.
        if (hasExactDates || !dateOf(known)) known.publishedAt = earlier(known.publishedAt, link.publishedAt);
        if (known.mayBeArticle) this.reach.include(dateOf(known));
        continue;
      }
      const verdict = classifyUrl(link.url);
      const isTaken = recipeTakes(this.recipe, link.url);
      const mayBeArticle = isTaken ?? isWorthFetching(verdict);
      this.candidates.set(key, { ...link, mayBeArticle, looksLikeArticle: isTaken ?? verdict.isArticle });
      if (this.dropped.size > 0) this.dropped.delete(crc32(key));
      if (!mayBeArticle) continue;
      added++;
      this.reach.include(dateOf(link));
    }
    const room = this.window.maxArticles + MIN_REMEMBERED;
    if (this.candidates.size <= room) return added;
    const ranked = this.ranked();
    for (const [key, link] of ranked.slice(room))
      if (link.mayBeArticle && isInWindow(link, this.window)) this.dropped.add(crc32(key));
    this.candidates = new Map(ranked.slice(0, room));
    return added;
  }

  /** In the window first, then possible articles, then the newest; undated ones keep the listing's order. */
  private ranked(): [string, Candidate][] {
    return [...this.candidates]
      .map((entry) => {
        const link = entry[1];
        const rank = 2 * Number(isInWindow(link, this.window)) + Number(link.mayBeArticle);
        return { entry, rank, time: dateOf(link)?.getTime() ?? 0, looksRight: Number(link.looksLikeArticle) };
      })
      .sort((a, b) => b.rank - a.rank || b.time - a.time || b.looksRight - a.looksRight)
      .map(({ entry }) => entry);
  }
}
