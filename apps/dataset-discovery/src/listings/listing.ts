import { inCpuTurn } from '@sluice/news/crawling';
import {
  type HomePage,
  isXmlSitemap,
  type ListedLink,
  MAX_LISTING_BYTES,
  parseFeed,
  parseHomePage,
  parseSitemap,
  parseWordpressPosts,
  xmlSitemapReader,
} from '@sluice/news/listings';
import type { PlannedListing } from '@sluice/news/outlets';
import { bounded, ChunkReader, type Chunks, gunzip, isGzip } from '@sluice/platform/http';
import { webTextDecoder } from '@sluice/platform/text';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';

/** Where an outlet lists its articles. */
export interface ListingRef extends PlannedListing {
  /** An address that is only tried because it is usual, so its absence is no fault. */
  isGuess?: boolean;
  /** From its index: its last change lies between these two. */
  changedAt?: Date;
  unchangedAfter?: Date;
}

export interface Listing extends Partial<HomePage> {
  /** After redirects. */
  finalUrl: string;
  /** An HTML page, whose links include its menus. */
  isPage: boolean;
  links: ListedLink[];
  sitemaps: ListedLink[];
  feeds: string[];
}

const XML_LISTING = /<(?:rss|feed|rdf:rdf|urlset|sitemapindex)[\s>]/i;

const emptyListing = (finalUrl: string): Listing => ({
  finalUrl,
  isPage: false,
  links: [],
  sitemaps: [],
  feeds: [],
});

function parseListing(kind: ListingRef['kind'], text: string, finalUrl: string): Listing {
  const empty = emptyListing(finalUrl);
  if (kind === 'wordpress-api') return { ...empty, links: parseWordpressPosts(text, finalUrl) };
  if (kind === 'feed' || text.startsWith('{')) return { ...empty, links: parseFeed(text, finalUrl) };
  // An outlet list may give a feed or a sitemap in place of a home page.
  if (kind === 'sitemap' || XML_LISTING.test(text.slice(0, 1000)))
    return { ...empty, ...parseSitemap(text, finalUrl) };
  return { ...empty, isPage: true, ...parseHomePage(text, finalUrl) };
}

/** Parses a sitemap as it arrives, and anything else once it is whole. They come gzipped whatever their type says. */
export async function readListing(
  kind: ListingRef['kind'],
  chunks: Chunks,
  finalUrl: string,
  contentType?: string,
): Promise<Listing> {
  const input = new ChunkReader(chunks);
  const plain = isGzip(await input.peek(2))
    ? bounded(gunzip(input), MAX_LISTING_BYTES, 'the unpacked file')
    : input;
  let text = '';
  let sitemap: ReturnType<typeof xmlSitemapReader> | undefined;
  await pipeline(plain, webTextDecoder(contentType), async (pieces) => {
    for await (const piece of pieces as AsyncIterable<string>) {
      if (!text && kind !== 'feed' && isXmlSitemap(piece)) sitemap ??= xmlSitemapReader(finalUrl);
      if (sitemap) sitemap.write(piece);
      else text += piece;
      await nextTurn();
    }
  });
  if (sitemap) return { ...emptyListing(finalUrl), ...sitemap.end() };
  return inCpuTurn(() => parseListing(kind, text.trimStart(), finalUrl));
}

export const packListing = (listing: Listing): Promise<Buffer> => promisify(gzip)(JSON.stringify(listing));

export function unpackListing(content: Buffer): Listing {
  const listing = JSON.parse(gunzipSync(content).toString()) as Listing;
  for (const link of [listing.links, listing.sitemaps].flat())
    link.publishedAt &&= new Date(link.publishedAt);
  return listing;
}
