import { classifyUrl, isGenericSection, isWorthFetching, sectionKey, siteHost } from '@sluice/news/urls';

/** What a listed address with a path was taken for. */
export type AddressReading = 'section' | 'start_page' | 'sample_article';

export interface OutletAddress {
  /** The outlet's key. */
  host: string;
  homeUrl: string;
  readAs?: AddressReading;
}

export interface OutletRow {
  url: string;
  /** The outlet's name, city and county. */
  names: (string | null)[];
  /** The `scope` cell: `site`, `section`, or a section's path. */
  scope: string | null;
  /** Whether the list has another outlet on this host. */
  sharesHost: boolean;
}

const COMMON_WORDS = new Set(['the', 'and', 'news', 'daily', 'county', 'city', 'local', 'online', 'radio']);
const FEED_OR_FILE = /\.(?:xml|rss|atom|json|gz|txt|pdf)$|\/(?:feed|rss)\/?$/i;

const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z]{3,}/g)
    ?.filter((word) => !COMMON_WORDS.has(word)) ?? [];

export const isScope = (cell: string): boolean => /^(?:site|host|section|\/\S*)$/i.test(cell);

/** A section is named after its outlet or its town, on a host that is not. A folder such as /news/ is only a place to start. */
function looksLikeSection({ url, names, sharesHost }: OutletRow): boolean {
  const { hostname, pathname, search } = new URL(url);
  if (search || FEED_OR_FILE.test(pathname) || isGenericSection(url)) return false;
  const own = wordsOf(names.join(' '));
  const last = wordsOf(sectionKey(url).split('/').at(-1)!);
  const isOwn = (word: string) =>
    own.some((name) => word === name || (name.length > 4 && word.includes(name)));
  const verdict = classifyUrl(url);
  if (verdict.isArticle)
    return !verdict.isCertain && last.length > 0 && last.every(isOwn) && !/\d/.test(pathname);
  if (sharesHost && (last.some(isOwn) || last.length <= 2)) return true;
  const named = last.filter((word) => isOwn(word) && !hostname.includes(word));
  if (2 * named.length >= Math.max(last.length, 1)) return true;
  const isOwnHost = own.some((word) => hostname.includes(word));
  const isPlainFolder =
    last.length <= 2 &&
    /^[^/]+(?:\/[a-z-]+){1,3}$/.test(sectionKey(url)) &&
    !/(?<!index|default)\.\w+$/i.test(pathname) &&
    !/^\/(?:news|local|articles?|stor(?:y|ies)|posts?|blog|p)\//i.test(pathname);
  return names[0] !== null && !isOwnHost && !verdict.isCertain && isPlainFolder;
}

/** On a host that several rows share, a sample article's folder may be named after its outlet. */
function folderOfSample({ url, names, sharesHost }: OutletRow): string | undefined {
  if (!sharesHost || !classifyUrl(url).isArticle) return undefined;
  const { origin, hostname, pathname } = new URL(url);
  const own = wordsOf(names.join(' ')).filter((word) => !hostname.includes(word));
  const folders = pathname.split('/').filter(Boolean).slice(0, -1);
  const at = folders.findIndex(
    (folder) => wordsOf(folder).length > 0 && wordsOf(folder).every((word) => own.includes(word)),
  );
  return at < 0 ? undefined : `${origin}/${folders.slice(0, at + 1).join('/')}/`;
}

/** Which outlet a row of an outlet list names, and where its discovery starts. */
export function readOutletAddress(row: OutletRow): OutletAddress {
  const scope = row.scope?.toLowerCase();
  const url = row.scope?.startsWith('/')
    ? new URL(row.scope.replace(/^\/+/, '/').replaceAll('\\', ''), row.url).href
    : (scope !== 'site' && scope !== 'host' && folderOfSample(row)) || row.url;
  const host = siteHost(url);
  const root = new URL('/', url).href;
  if (url === root) return { host, homeUrl: url };
  const isSection = scope ? scope !== 'site' && scope !== 'host' : url !== row.url || looksLikeSection(row);
  if (isSection && sectionKey(url) !== host)
    return { host: sectionKey(url), homeUrl: url, readAs: 'section' };
  // Lists often give a sample article for an outlet. Only a section or a feed is a place to start from.
  return isWorthFetching(classifyUrl(url)) && !isGenericSection(url)
    ? { host, homeUrl: root, readAs: 'sample_article' }
    : { host, homeUrl: url, readAs: 'start_page' };
}
