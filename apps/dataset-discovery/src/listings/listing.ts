import type { Platform } from '@sluice/contracts';
import { inCpuTurn } from '@sluice/news/crawling';
import { wallSignIn } from '@sluice/news/links';
import {
  type HomePage,
  isXmlSitemap,
  type ListedLink,
  MAX_LISTING_BYTES,
  parseHomePage,
  parseSitemap,
  parseWordpressPosts,
  platformIn,
  readFeed,
  xmlSitemapReader,
} from '@sluice/news/listings';
import { normalizeUrl } from '@sluice/news/urls';
import { bounded, ChunkReader, type Chunks, gunzip, type HttpResponse, isGzip } from '@sluice/platform/http';
import { webTextDecoder } from '@sluice/platform/text';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';

export type ListingFormat = 'page' | 'feed' | 'sitemap' | 'posts';

/** One document that lists stories. A `page` may turn out to be a feed or a sitemap. */
export interface ListingRef {
  format: ListingFormat;
  url: string;
  /** An address that is only tried because it is usual, so its absence is no fault. */
  isGuess?: boolean;
  /** What it holds changes with every new story, so a stored copy is of no use. */
  isPassing?: boolean;
  /** The address by which it is remembered, where its own changes from visit to visit. */
  rootUrl?: string;
  /** From its index: its last change lies between these two. */
  changedAt?: Date;
  unchangedAfter?: Date;
}

export interface Listing extends Partial<HomePage> {
  format: ListingFormat;
  /** After redirects. */
  finalUrl: string;
  /** A page's include its menus. */
  links: ListedLink[];
  sitemaps: ListedLink[];
  isCutShort?: boolean;
  /** How many pages an API says that its answer has. */
  pageCount?: number;
  platform?: Platform;
  /** A sign that the outlet keeps stories for subscribers. */
  wall?: string;
}

/** A listing as the site had it at `readAt`. */
export type ReadListing = Listing & { readAt: number };

type Head = Pick<HttpResponse, 'url' | 'headers'>;

const FEED_ROOT = /^\{|<(?:rss|feed|rdf:rdf)[\s>]/i;
const API_LINK = /<([^<>]+)>;\s*rel="https:\/\/api\.w\.org\/"/;

function parsePage(html: string, { url, headers }: Head): Partial<Listing> {
  const page = parseHomePage(html, url);
  const announced = API_LINK.exec(headers.link ?? '')?.[1];
  return {
    ...page,
    apiUrl: (announced && normalizeUrl(announced, url)) || page.apiUrl,
    platform: platformIn(html) ?? platformIn(headers.link ?? ''),
    wall: wallSignIn(html),
  };
}

function parseListing(format: ListingFormat, text: string, head: Head): Listing {
  const { url, headers } = head;
  const empty = { format, finalUrl: url, links: [], sitemaps: [] };
  if (format === 'posts')
    return {
      ...empty,
      links: parseWordpressPosts(text, url),
      pageCount: Number(headers['x-wp-totalpages']) || undefined,
    };
  // An outlet list may give a feed in place of a home page, and robots.txt in place of a sitemap.
  if (format === 'feed' || FEED_ROOT.test(text.slice(0, 1000)))
    return { ...empty, format: 'feed', ...readFeed(text, url) };
  return { ...empty, ...(format === 'sitemap' ? parseSitemap(text, url) : parsePage(text, head)) };
}

/** Parses a sitemap as it arrives, and anything else once it is whole. They come gzipped whatever their type says. */
export async function readListing(format: ListingFormat, chunks: Chunks, head: Head): Promise<Listing> {
  const input = new ChunkReader(chunks);
  const plain = isGzip(await input.peek(2))
    ? bounded(gunzip(input), MAX_LISTING_BYTES, 'the unpacked file')
    : input;
  let text = '';
  let sitemap: ReturnType<typeof xmlSitemapReader> | undefined;
  await pipeline(plain, webTextDecoder(head.headers['content-type']), async (pieces) => {
    for await (const piece of pieces as AsyncIterable<string>) {
      if (!text && (format === 'sitemap' || format === 'page') && isXmlSitemap(piece))
        sitemap ??= xmlSitemapReader(head.url);
      if (sitemap) sitemap.write(piece);
      else text += piece;
      await nextTurn();
    }
  });
  if (sitemap) return { format: 'sitemap', finalUrl: head.url, ...sitemap.end() };
  return inCpuTurn(() => parseListing(format, text.trimStart(), head));
}

/** Stories' texts are left out: they are kept only as copies, under the rules for those. */
export function packListing(listing: Listing): Promise<Buffer> {
  const links = listing.links.map((link) => (link.text ? { ...link, text: undefined } : link));
  return promisify(gzip)(JSON.stringify({ ...listing, links }));
}

export function unpackListing(content: Buffer): Listing {
  const listing = JSON.parse(gunzipSync(content).toString()) as Listing;
  for (const link of [listing.links, listing.sitemaps].flat())
    link.publishedAt &&= new Date(link.publishedAt);
  return listing;
}
