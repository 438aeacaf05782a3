import { VERSION } from '@sluice/platform/package-info';

/** The name to look for in robots.txt. */
export const ROBOTS_AGENT = 'sluice';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const MAX_RETRY_AFTER_MS = 7 * 24 * 3_600_000;

/** Header values by lower-case name. */
export type ResponseHeaders = Record<string, string | undefined>;

/** Sites accept the form `name/version (+url)`. Until the operator gives a URL, a reserved name says so. */
export function userAgent(contactUrl = 'https://no-contact-given.invalid'): string {
  return `${ROBOTS_AGENT}/${VERSION} (+${contactUrl})`;
}

/** The wait that a Retry-After header asks for, given in seconds or as a date; a week at most. */
export function retryAfterMs(header: string | undefined, nowMs: number): number | undefined {
  const text = header?.trim() ?? '';
  let waitMs = NaN;
  if (/^\d+(\.\d+)?$/.test(text)) waitMs = Math.ceil(Number(text) * 1000);
  // HTTP dates are in GMT, and the asctime form does not say so.
  else if (/^[a-z]{3}/i.test(text))
    waitMs = Date.parse(/\d:\d\d \d{4}$/.test(text) ? `${text} GMT` : text) - nowMs;
  return Number.isNaN(waitMs) ? undefined : Math.min(Math.max(waitMs, 0), MAX_RETRY_AFTER_MS);
}

/** Where a response redirects to. The caller follows it, since each hop has its own pace and robots.txt. */
export function redirectTarget(response: {
  url: string;
  status: number;
  headers: ResponseHeaders;
}): string | undefined {
  const { location } = response.headers;
  if (!REDIRECT_STATUSES.has(response.status) || !location) return undefined;
  // Header bytes arrive as Latin-1, and servers put raw UTF-8 in this one.
  const decoded = Buffer.from(location, 'latin1').toString('utf8');
  const target = URL.parse(decoded.includes('\uFFFD') ? location : decoded, response.url);
  if (target) target.hash = '';
  return target?.href;
}
