import { isIP } from 'node:net';

export const MAX_URL_LENGTH = 2000;

const TRACKING_PARAMETER =
  /^(?:utm_.*|(?:fb|g|d|ms|tw|tt|y)cli?k?id|[gw]braid|mc_[ce]id|_ga|_gl|_hs(?:enc|mi)|igshid|mkt_tok|wt[._].*|(?:pk|mtm|ns|at)_(?:campaign|medium|source|mchannel|linkname|fee)|cmpid|ncid|ocid|icid|smid|ito|xtor|ref_src|__twitter_impression|phpsessid|jsessionid|(?:asp)?sess(?:ion)?_?id|cfid|cftoken|oscsid|zenid)$/i;
const BARE_HOST =
  /^(?:(?:[\p{L}\p{N}-]+\.)+(?:\p{L}{2,}|xn--[a-z\d-]+)\.?|(?:\d{1,3}\.){3}\d{1,3}|localhost|\[[\da-f:]+\])(?::\d{1,5})?$/iu;

function queryPairs(url: URL): string[] {
  return url.search.slice(1).split('&').filter(Boolean);
}

/**
 * The address to store and fetch: absolute, http or https, without credentials, fragment or tracking
 * parameters. The rest keeps its spelling, since servers may care.
 */
export function normalizeUrl(text: string, base?: string): string | undefined {
  if (text.length > 4 * MAX_URL_LENGTH) return undefined;
  const url = URL.parse(text.trim(), base);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return undefined;
  url.hash = '';
  if (url.username || url.password) url.username = url.password = '';
  if (url.hostname.endsWith('.')) url.hostname = url.hostname.slice(0, -1);
  if (url.pathname.includes(';'))
    url.pathname = url.pathname.replace(/;(?:jsessionid|phpsessid|sid)=[^/]*/i, '');
  if (url.pathname.includes('/(S(')) url.pathname = url.pathname.replace(/\/\(S\(\w+\)\)/, '');
  url.search = queryPairs(url)
    .filter((pair) => !TRACKING_PARAMETER.test(pair.split('=', 1)[0]!))
    .join('&');
  return url.href.length <= MAX_URL_LENGTH ? url.href : undefined;
}

/** Reads an address as people type it: perhaps quoted, perhaps with no scheme. */
export function parseTypedUrl(typed: string): string | undefined {
  if (typed.length > 4 * MAX_URL_LENGTH) return undefined;
  const text = typed
    .replace(/[\u200B-\u200D\u2060\uFEFF]/g, '')
    .trim()
    .replace(/^["'<“‘](.*)["'>”’]$/, '$1');
  if (/^https?:\/\//i.test(text))
    return /^\S+:\/\/[^/\s,;|]+(?:[/?#]|$)/.test(text) ? normalizeUrl(text) : undefined;
  const rest = text.replace(/^\/\//, '');
  const host = rest.split(/[/?#]/, 1)[0]!;
  if (!BARE_HOST.test(host) || /\s/.test(rest)) return undefined;
  // Addresses and custom ports rarely have a certificate.
  const isPlain = !host.endsWith(':443') && (/:\d+$|^localhost$|^\[/i.test(host) || isIP(host) > 0);
  return normalizeUrl(`${isPlain ? 'http' : 'https'}://${rest}`);
}

/** The name that a site is stored and paced under: no `www.`, and a port unless it is the default. */
export function siteHost(url: string | URL): string {
  return (typeof url === 'string' ? new URL(url) : url).host.replace(/^www\.(?=.*\.|localhost)/, '');
}

export function canonicalEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
}

/** Equal for two spellings of one page: scheme, `www.`, a last slash, escapes and parameter order aside. */
export function urlKey(normalizedUrl: string): string {
  const url = new URL(normalizedUrl);
  const query = queryPairs(url).sort().join('&');
  return siteHost(url) + canonicalEscapes(url.pathname.replace(/\/$/, '') + (query && `?${query}`));
}
