import { normalizeUrl } from '@sluice/news/urls';
import { parseDate } from '@sluice/platform/text';
import { parseFeed } from './feed.js';
import { appendLink, type ListedLink, ListingError, tidyTitle } from './listing.js';
import { childTexts, firstReadable, type TextSink, type XmlElement, xmlRecordReader } from './xml-records.js';

export interface Sitemap {
  links: ListedLink[];
  /** The children of an index, each dated by its `lastmod`. */
  sitemaps: ListedLink[];
  /** The file ends before its last element does. */
  isCutShort?: boolean;
}

function readEntry(entry: XmlElement, base: string | undefined): ListedLink | undefined {
  // Some generators leave out <loc> and put the address straight into the entry.
  const address = childTexts(entry, 'loc')[0] ?? entry.text.trim();
  const url = address && normalizeUrl(address, base);
  if (!url) return undefined;
  const news = entry.children.find((child) => child.localName === 'news');
  const dates = [...childTexts(news, 'publication_date'), ...childTexts(entry, 'lastmod')];
  return {
    url,
    // A copy, since a slice would keep its whole piece of the file in memory.
    title: news ? structuredClone(tidyTitle(childTexts(news, 'title')[0])) : null,
    publishedAt: firstReadable(dates, parseDate),
  };
}

function parseTextSitemap(text: string): Sitemap {
  const links: ListedLink[] = [];
  for (const [address] of text.matchAll(/^[ \t]{0,100}https?:.*/gim)) {
    const url = normalizeUrl(address);
    if (url) appendLink(links, { url, title: null, publishedAt: null });
  }
  if (links.length === 0) throw new ListingError('it is neither an XML sitemap nor a list of URLs');
  return { links, sitemaps: [] };
}

const rootOf = (text: string) =>
  /<(?:[\w-]{1,50}:)?(urlset|sitemapindex|rss|feed|rdf|html)[\s/>]/i.exec(text)?.[1]?.toLowerCase();

export const isXmlSitemap = (start: string): boolean =>
  ['urlset', 'sitemapindex'].includes(rootOf(start) ?? '');

/** Reads a URL set or an index as it arrives. */
export function xmlSitemapReader(sitemapUrl?: string): TextSink<Sitemap> {
  const sitemap: Sitemap = { links: [], sitemaps: [] };
  const { write, end } = xmlRecordReader({
    isRecord: (name) => name === 'url' || name === 'sitemap',
    onContainer() {},
    onRecord(entry) {
      appendLink(entry.localName === 'url' ? sitemap.links : sitemap.sitemaps, readEntry(entry, sitemapUrl));
    },
  });
  return { write, end: () => ({ ...sitemap, ...end() }) };
}

/** Reads every form that the protocol allows: a URL set, an index, plain text, or a feed. */
export function parseSitemap(text: string, sitemapUrl?: string): Sitemap {
  const root = rootOf(text);
  if (!root) return parseTextSitemap(text);
  if (root === 'html') throw new ListingError('it is an HTML page, not a sitemap');
  if (!isXmlSitemap(text)) return { links: parseFeed(text, sitemapUrl), sitemaps: [] };
  const reader = xmlSitemapReader(sitemapUrl);
  reader.write(text);
  return reader.end();
}
