import type { LinkStatus } from '@sluice/contracts';
import { MAX_REDIRECTS, RequestRefused } from '@sluice/news/crawling';
import {
  type ExtractedArticle,
  extractArticle,
  PageLimitError,
  type PageVerdict,
} from '@sluice/news/extraction';
import { classifyUrl, isWorthFetching, MAX_URL_LENGTH, normalizeUrl } from '@sluice/news/links';
import { describeError } from '@sluice/platform/errors';
import { HttpError, type HttpResponse, redirectTarget, type ResponseHeaders } from '@sluice/platform/http';
import { decodeWebText } from '@sluice/platform/text';
import type { DueLink } from './link-queue.js';

/** What one attempt at a link came to. */
export type Outcome =
  | { kind: 'article'; article: ExtractedArticle; response: HttpResponse }
  /** No article. `mayPass` marks an answer that a site also gives in a bad moment. */
  | { kind: 'settled'; status: LinkStatus; reason: string; mayPass?: boolean }
  | { kind: 'redirect'; url: string }
  | { kind: 'failed'; reason: string; isSlow?: boolean }
  /** The host wants less traffic, which is no fault of the link's. */
  | { kind: 'postponed'; reason: string };

const STATUS_OF_VERDICT: Record<Exclude<PageVerdict, 'article'>, LinkStatus> = {
  not_article: 'not_article',
  needs_javascript: 'not_article',
  needs_consent: 'not_article',
  unavailable: 'not_article',
  paywalled: 'paywalled',
  soft_404: '404',
};
const MAY_BE_HTML = /^\s*(?:$|text\/(?:html|plain)|application\/(?:xhtml|octet-stream))/i;
const HTML_START = /<(?:!doctype html|html|head|body|article|div|p)[\s>]/i;
const SIGN_IN_PATH = /\/(?:log-?in|sign-?in|subscribe|subscription|paywall|register)(?:[/.]|$)/i;
/** A firewall's or a proxy's passing state, not the page's. */
const PASSING_STATUSES = [406, 407, 408, 421, 425];
/** Real pages are larger. One this small is a placeholder. */
const MAX_STUB_BYTES = 200;
const MAX_FORWARDING_PAGE_BYTES = 4096;

const settled = (status: LinkStatus, reason: string, mayPass = false): Outcome => ({
  kind: 'settled',
  status,
  reason,
  mayPass,
});

/** A video or a PDF is not downloaded just to be thrown away. */
export function wantsBody(status: number, headers: ResponseHeaders): boolean {
  return status >= 300 || MAY_BE_HTML.test(headers['content-type'] ?? '');
}

function judgeRedirect(link: DueLink, target: string): Outcome {
  const normalized = target.length <= MAX_URL_LENGTH && normalizeUrl(target);
  if (!normalized)
    return settled('not_article', 'redirects to an address that is too long, or not http or https');
  if (target === link.url || target === link.fetchUrl) return settled('not_article', 'its redirects loop');
  if (link.redirects >= MAX_REDIRECTS) return settled('not_article', `more than ${MAX_REDIRECTS} redirects`);
  const verdict = classifyUrl(normalized);
  const { pathname } = new URL(normalized);
  // An offer page has running text, so it would pass for the article.
  if (!verdict.isArticle && SIGN_IN_PATH.test(pathname)) {
    return settled('paywalled', 'redirects to a sign-in or subscription page');
  }
  if (isWorthFetching(verdict)) return { kind: 'redirect', url: target };
  return pathname === '/'
    ? settled('404', 'soft 404: redirects to the home page')
    : settled('not_article', `redirects to ${verdict.reason}`);
}

const readPage = ({ body, headers, url }: HttpResponse) =>
  extractArticle(decodeWebText(body, headers['content-type']), url);

/** Static sites forward a moved story with a page that holds only a `<meta http-equiv="refresh">`. */
function refreshTarget({ body, url }: HttpResponse): string | undefined {
  if (body.length > MAX_FORWARDING_PAGE_BYTES) return undefined;
  const tag = /<meta\s[^<>]*http-equiv\s*=\s*["']?refresh[^<>]*>/i.exec(decodeWebText(body))?.[0] ?? '';
  const address = /content\s*=\s*["']\s*\d\s*[;,]\s*url\s*=\s*["']?([^"']+)/i.exec(tag)?.[1];
  return address && normalizeUrl(address.replaceAll('&amp;', '&'), url);
}

function judgePage(link: DueLink, response: HttpResponse): Outcome {
  const { status, headers, body } = response;
  const type = headers['content-type'] ?? '';
  const isHtml =
    wantsBody(status, headers) && (/html/i.test(type) || HTML_START.test(body.toString('latin1', 0, 4096)));
  // Gateways answer in JSON when the site behind them is down.
  if (!isHtml)
    return settled('not_article', `not HTML (${type.slice(0, 100) || 'no content type'})`, /json/.test(type));
  const article = readPage(response);
  if (article.verdict === 'article') return { kind: 'article', article, response };
  const target = article.verdict === 'not_article' && refreshTarget(response);
  if (target) return judgeRedirect(link, target);
  const mayPass = article.verdict === 'not_article' && body.length <= MAX_STUB_BYTES;
  const reason = `${article.verdict === 'soft_404' ? 'soft 404: ' : ''}${article.reason}`;
  return settled(STATUS_OF_VERDICT[article.verdict], reason, mayPass);
}

export function judgeResponse(link: DueLink, response: HttpResponse): Outcome {
  const { status } = response;
  const reason = `HTTP ${status}`;
  const target = redirectTarget(response);
  if (target) return judgeRedirect(link, target);
  if (status < 300) return judgePage(link, response);
  if (status === 404 || status === 410) return settled('404', reason);
  if (status === 401 || status === 402) return settled('paywalled', reason);
  if (status === 403) {
    const isPaywall = readPage(response).verdict === 'paywalled';
    return settled('403', isPaywall ? `${reason} from a paywall` : reason, !isPaywall);
  }
  if (status === 429) return { kind: 'postponed', reason };
  return status >= 500 || PASSING_STATUSES.includes(status)
    ? { kind: 'failed', reason }
    : settled('not_article', reason);
}

/** The outcome of an error that belongs to the link. Any other gives nothing. */
export function judgeError(error: unknown): Outcome | undefined {
  const reason = describeError(error);
  if (error instanceof RequestRefused || error instanceof PageLimitError)
    return settled('not_article', reason);
  if (!(error instanceof HttpError)) return undefined;
  if (!error.isTransient || error.kind === 'too-large')
    return settled('not_article', reason, error.isTransient);
  return { kind: 'failed', reason, isSlow: error.kind === 'timeout' };
}
