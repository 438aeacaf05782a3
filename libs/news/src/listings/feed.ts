import { parseDate } from '@sluice/platform/text';
import { Parser } from 'htmlparser2';
import { appendLink, type ListedLink, ListingError, tidyTitle } from './listing.js';
import { normalizeUrl, parseTypedUrl } from '@sluice/news/urls';
import { childTexts, firstReadable, type XmlElement, xmlRecordReader } from './xml-records.js';

/** JSON is parsed whole, into many times its size. */
const MAX_JSON_MEGABYTES = 10;
const FEED_ROOTS = new Set(['rss', 'feed', 'rdf', 'channel']);
const DATE_FIELDS = ['pubdate', 'published', 'issued', 'date', 'created', 'updated', 'modified'];
const INLINE_MARKUP =
  /<\/?(?:a|b|i|em|strong|span|p|div|br|img|u|sup|sub|code|cite|font)(?:[\s/][^<>]{0,500})?>/gi;

const absoluteOnly = (text: string | undefined) => (text && /^https?:\/\//i.test(text) ? text : undefined);

/** A link typed with no scheme, `www.example.com/story`, is no path on the feed's own host. */
const itemUrl = (address: string, base: string | undefined) =>
  (/^www\.[^/]+\.[^/]/i.test(address) && parseTypedUrl(address)) || normalizeUrl(address, base);

/** Titles often hold HTML, escaped once more than XML needs. */
export function plainTitle(title: string | undefined): string | null {
  if (!title || !/[<&]/.test(title)) return tidyTitle(title);
  let text = '';
  new Parser({ ontext: (part) => (text += part) }).end(
    title.replace(INLINE_MARKUP, '').replaceAll('<', '&lt;'),
  );
  return tidyTitle(text);
}

function pageLinks(links: XmlElement[]): string[] {
  const isHtml = ({ attributes }: XmlElement) => Number((attributes.type ?? 'html').includes('html'));
  return links
    .filter(
      ({ localName, attributes }) =>
        localName === 'link' && /^$|(?:^|[\s/])alternate(?:\s|$)/i.test(attributes.rel ?? ''),
    )
    .sort((a, b) => isHtml(b) - isHtml(a))
    .map((link) => link.attributes.href || link.text.trim());
}

function readItem(item: XmlElement, feedBase: string | undefined): ListedLink | undefined {
  const base = normalizeUrl(item.attributes['xml:base'] ?? '', feedBase) ?? feedBase;
  const guid = item.children.find((child) => child.name === 'guid');
  const addresses = [
    ...childTexts(item, 'origlink'),
    ...pageLinks(item.children),
    guid?.attributes.ispermalink?.toLowerCase() === 'true' ? guid.text.trim() : undefined,
    ...[...childTexts(item, 'guid', 'id'), item.attributes['rdf:about']].map(absoluteOnly),
    // An HTML tool that has rewritten a feed leaves the address behind an empty <link/>.
    absoluteOnly(item.text.trim()),
    item.children.find((child) => child.name === 'enclosure')?.attributes.url,
  ];
  const url = firstReadable(addresses, (address) => itemUrl(address, base));
  if (!url) return undefined;
  return {
    url,
    title: plainTitle(childTexts(item, 'title')[0]),
    publishedAt: firstReadable(childTexts(item, ...DATE_FIELDS), parseDate),
  };
}

function parseXmlFeed(xml: string, feedUrl: string | undefined): ListedLink[] {
  const links: ListedLink[] = [];
  const siteLinks: XmlElement[] = [];
  let isFeed = false;
  let base = feedUrl;
  const reader = xmlRecordReader({
    isRecord: (name) => isFeed && (name === 'item' || name === 'entry'),
    onContainer(element) {
      if (element.localName === 'link' && siteLinks.length < 20) siteLinks.push(element);
      if (!FEED_ROOTS.has(element.localName)) return;
      isFeed = true;
      base = normalizeUrl(element.attributes['xml:base'] ?? '', base) ?? base;
    },
    onRecord(item) {
      base ??=
        firstReadable([...pageLinks(siteLinks), siteLinks[0]?.attributes.href], normalizeUrl) ?? undefined;
      appendLink(links, readItem(item, base));
    },
  });
  reader.write(xml);
  reader.end();
  if (!isFeed) throw new ListingError('it is not an RSS, Atom, RDF or JSON feed');
  return links;
}

function parseJsonFeed(json: string, feedUrl: string | undefined): ListedLink[] {
  if (json.length > MAX_JSON_MEGABYTES * 2 ** 20)
    throw new ListingError(`it is over the limit of ${MAX_JSON_MEGABYTES} MB for a JSON Feed`);
  let feed: Record<string, unknown>;
  try {
    feed = JSON.parse(json) as Record<string, unknown>;
  } catch {
    throw new ListingError('it is not valid JSON');
  }
  if (!Array.isArray(feed.items))
    throw new ListingError('it is JSON, but has no "items" as a JSON Feed does');
  const text = (value: unknown) => (typeof value === 'string' ? value : undefined);
  const base =
    feedUrl ?? firstReadable([feed.feed_url, feed.home_page_url].map(text), normalizeUrl) ?? undefined;
  const links: ListedLink[] = [];
  for (const item of feed.items as (Record<string, unknown> | null)[]) {
    const addresses = [text(item?.url), text(item?.external_url), absoluteOnly(text(item?.id))];
    const url = firstReadable(addresses, (address) => itemUrl(address, base));
    if (!item || !url) continue;
    const publishedAt = firstReadable([item.date_published, item.date_modified].map(text), parseDate);
    appendLink(links, { url, title: tidyTitle(text(item.title)), publishedAt });
  }
  return links;
}

/** The items of an RSS, Atom, RDF or JSON feed, in order. With no `feedUrl`, relative links use the feed's own. */
export function parseFeed(text: string, feedUrl?: string): ListedLink[] {
  return text.startsWith('{') ? parseJsonFeed(text, feedUrl) : parseXmlFeed(text, feedUrl);
}
