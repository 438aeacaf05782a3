import { type ListedLink, listingText, parseFeed, parseHomePage, parseSitemap } from '@sluice/news/links';

/** Where a source lists its articles. */
export interface ListingRef {
  kind: 'sitemap' | 'feed' | 'home';
  url: string;
  /** An address that is only tried because it is usual, so its absence is no fault. */
  isGuess?: boolean;
  /** From its index: its last change lies between these two. */
  changedAt?: Date;
  unchangedAfter?: Date;
}

export interface Listing {
  /** After redirects. */
  finalUrl: string;
  /** An HTML page, whose links include its menus. */
  isPage: boolean;
  links: ListedLink[];
  sitemaps: ListedLink[];
  feeds: string[];
}

const XML_LISTING = /<(?:rss|feed|rdf:rdf|urlset|sitemapindex)[\s>]/i;

export function parseListing(
  kind: ListingRef['kind'],
  body: Buffer,
  finalUrl: string,
  contentType?: string,
): Listing {
  const text = listingText(body, contentType);
  const empty = { finalUrl, isPage: false, links: [], sitemaps: [], feeds: [] };
  if (kind === 'feed' || text.startsWith('{')) return { ...empty, links: parseFeed(text, finalUrl) };
  // A source list may give a feed or a sitemap in place of a home page.
  if (kind === 'sitemap' || XML_LISTING.test(text.slice(0, 1000)))
    return { ...empty, ...parseSitemap(text, finalUrl) };
  return { ...empty, isPage: true, ...parseHomePage(text, finalUrl) };
}
