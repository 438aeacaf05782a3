import {
  type ListedLink,
  listingText,
  MAX_LISTING_BYTES,
  parseFeed,
  parseSitemap,
} from '@sluice/news/listings';
import { classifyUrl, isWorthFetching, MAX_URL_LENGTH, parseTypedUrl } from '@sluice/news/urls';
import { SluiceError, UsageError } from '@sluice/platform/errors';
import type { JsonOption } from '../command-kit.js';
import { readInputFile, stdinLines } from '../inspect/inputs.js';
import { inspectEach } from '../inspect/inspect-each.js';

export interface ListingOptions extends JsonOption {
  url?: string;
}

interface Listing {
  links: ListedLink[];
  sitemaps?: string[];
}

function describeSearch({ links, sitemaps = [] }: Listing, file: string): string {
  const day = (link: ListedLink) => link.publishedAt?.toISOString().slice(0, 10) ?? 'undated   ';
  return [
    `${file}: ${sitemaps.length ? `${sitemaps.length} sitemaps` : `${links.length} links`}`,
    ...links.map((link) => `  ${day(link)}  ${link.url}  ${link.title ?? ''}`.trimEnd()),
    ...sitemaps.map((url) => `  ${url}`),
  ].join('\n');
}

function inspectListings(
  files: string[],
  options: ListingOptions,
  parse: (text: string, url?: string) => Listing,
) {
  const url = options.url === undefined ? undefined : parseTypedUrl(options.url);
  if (options.url !== undefined && !url) throw new UsageError('--url must be an http or https URL');
  return inspectEach(options, files, {
    identify: (file) => ({ file }),
    inspect: async (file) => parse(listingText(await readInputFile(file, MAX_LISTING_BYTES)), url),
    asText: describeSearch,
  });
}

export function inspectFeeds(files: string[], options: ListingOptions): Promise<void> {
  return inspectListings(files, options, (text, url) => ({ links: parseFeed(text, url) }));
}

export function inspectSitemaps(files: string[], options: ListingOptions): Promise<void> {
  return inspectListings(files, options, (text, url) => {
    const { links, sitemaps } = parseSitemap(text, url);
    return sitemaps.length ? { links, sitemaps: sitemaps.map((child) => child.url) } : { links };
  });
}

export function inspectUrls(urls: string[], options: JsonOption): Promise<void> {
  return inspectEach(options, urls.length ? urls : stdinLines(), {
    identify: (url) => ({ url }),
    inspect(typed) {
      const url = parseTypedUrl(typed);
      if (!url) throw new SluiceError(`not an http or https URL of up to ${MAX_URL_LENGTH} characters`);
      const verdict = classifyUrl(url);
      return { isArticle: verdict.isArticle, reason: verdict.reason, wouldFetch: isWorthFetching(verdict) };
    },
    asText: ({ isArticle, wouldFetch, reason }, url) =>
      `${isArticle ? 'article ' : wouldFetch ? 'doubtful' : 'other   '}  ${url}  (${reason})`,
  });
}
