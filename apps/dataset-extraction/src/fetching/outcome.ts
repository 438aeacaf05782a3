import type { LinkCause, LinkStatus } from '@sluice/contracts';
import { cookieHeader, MAX_REDIRECTS, recipeTakes, RequestRefused, withCookies } from '@sluice/news/crawling';
import {
  extractArticle,
  type ExtractedArticle,
  PageLimitError,
  type PageVerdict,
  visibleText,
} from '@sluice/news/extraction';
import type { Link } from '@sluice/news/links';
import { type OutletRules, timeZoneOfOutlet } from '@sluice/news/outlets';
import {
  classifyUrl,
  isWorthFetching,
  MAX_URL_LENGTH,
  normalizeUrl,
  refreshTarget,
  siteHost,
} from '@sluice/news/urls';
import { describeError } from '@sluice/platform/errors';
import { HttpError, type HttpResponse, redirectTarget, type ResponseHeaders } from '@sluice/platform/http';
import { isAnswer, PAGE_RULES, type Retry } from '@sluice/platform/retries';
import { decodeWebText } from '@sluice/platform/text';
import { unescape } from 'node:querystring';
import { isOwnPage, mayBeNotice } from './story-identity.js';

/** A link, with what is known of its outlet. */
export interface OpenLink extends Link {
  rules: OutletRules;
}

export type FetchedPage = Pick<HttpResponse, 'url' | 'status' | 'headers' | 'body'> & { cookies?: string[] };

/** What one attempt at a link came to. */
export type Outcome = (
  | { kind: 'article'; article: ExtractedArticle; note?: string }
  /** No article. `mayPass` marks an answer that a site also gives in a bad moment. */
  | { kind: 'settled'; status: LinkStatus; cause: LinkCause; reason: string; mayPass?: boolean }
  | { kind: 'redirect'; url: string; cookies?: string }
  | { kind: 'failed'; reason: string; rule: Retry; cause?: 'outage' }
  /** The site is down, or wants less traffic. Neither is the link's fault. */
  | { kind: 'outage'; reason: string }
  | { kind: 'postponed'; cause: 'postponed' | 'blocked'; reason: string }
) & {
  /** What the site said, if it could be saying the same in place of every story. */
  answer?: string;
};

const STATUS_OF_CAUSE: Partial<Record<LinkCause, LinkStatus>> = {
  paywall: 'paywalled',
  missing: '404',
  forbidden: '403',
};
const CAUSE_OF_VERDICT: Record<Exclude<PageVerdict, 'article' | 'unavailable'>, LinkCause> = {
  not_article: 'no_story',
  needs_javascript: 'needs_javascript',
  needs_consent: 'needs_consent',
  paywalled: 'paywall',
  soft_404: 'missing',
};
const MAY_BE_HTML = /^\s*(?:$|text\/(?:html|plain)|application\/(?:xhtml|octet-stream))/i;
const HTML_START = /<(?:!doctype html|html|head|body|article|div|p)[\s>]/i;
const SIGN_IN_PATH = /\/(?:log-?in|sign-?in|subscribe|subscription|paywall|register)(?:[/.]|$)/i;
const CONSENT_ADDRESS =
  /\/\/(?:consent|guce)\.|\/(?:[a-z]+[-_])?(?:consent|gdpr|cookie-?wall|privacy[-_](?:gate(?:way)?|wall|choices))(?:[-_][a-z]+)?(?:[/.]|$)/i;
const PERMANENT_REDIRECTS = [301, 308];
/** Real pages are larger. One this small is a placeholder. */
const MAX_STUB_BYTES = 200;

export const fetchUrlOf = (link: Link): string => link.redirectUrl ?? link.url;

export function settled(cause: LinkCause, reason: string, mayPass = false): Outcome & { kind: 'settled' } {
  return { kind: 'settled', status: STATUS_OF_CAUSE[cause] ?? 'not_article', cause, reason, mayPass };
}

export const AT_SIGN_IN = settled('paywall', 'redirects to a sign-in or subscription page');

export const isSignInPage = (url: string): boolean =>
  SIGN_IN_PATH.test(new URL(url).pathname) && !classifyUrl(url).isArticle;

/** A video or a PDF is not downloaded just to be thrown away. */
export function wantsBody(status: number, headers: ResponseHeaders): boolean {
  return status >= 300 || MAY_BE_HTML.test(headers['content-type'] ?? '');
}

export function isHtml({ headers, body }: FetchedPage): boolean {
  const type = headers['content-type'] ?? '';
  return MAY_BE_HTML.test(type) && (/html/i.test(type) || HTML_START.test(body.toString('latin1', 0, 4096)));
}

/** Compressed or damaged bytes decode to control characters and replacement marks, of which a page has hardly any. */
function isText(text: string): boolean {
  const shareOf = (pattern: RegExp) => 1 - text.replace(pattern, '').length / text.length;
  return text === '' || (shareOf(/[^\P{Cc}\s\0]/gu) < 0.02 && shareOf(/\uFFFD/g) < 0.2);
}

/** Coming back to an address is a loop, unless there is a cookie to show that it has not seen. */
function loops(link: Link, target: string, jar: string | null): boolean {
  const { cookie } = cookieHeader(jar, target);
  if (target === fetchUrlOf(link)) return cookie === cookieHeader(link.cookies, target).cookie;
  return target === link.url && (!cookie || link.redirects > MAX_REDIRECTS / 2);
}

function judgeRedirect(link: OpenLink, target: string, response: FetchedPage): Outcome {
  const normalized = target.length <= MAX_URL_LENGTH && normalizeUrl(target);
  if (!normalized)
    return settled('bad_redirect', 'redirects to an address that is too long, or not http or https');
  const jar = withCookies(link.cookies, response);
  if (loops(link, target, jar)) return settled('bad_redirect', 'its redirects loop');
  if (link.redirects >= MAX_REDIRECTS) return settled('bad_redirect', `more than ${MAX_REDIRECTS} redirects`);
  const verdict = classifyUrl(normalized);
  const { origin, pathname, search } = new URL(normalized);
  // These pages have running text, so they would pass for the article.
  // One that comes with a cookie may only be checking for a session, and send the visitor back.
  if (isSignInPage(normalized))
    return jar === link.cookies ? AT_SIGN_IN : { kind: 'redirect', url: target, cookies: jar! };
  if (!verdict.isArticle && CONSENT_ADDRESS.test(origin + pathname))
    return settled('needs_consent', 'redirects to a page that asks for consent');
  // A page that sets a cookie names the story to return to.
  const willReturn = pathname !== '/' && unescape(search).includes(new URL(link.url).pathname);
  if (
    target === link.url ||
    willReturn ||
    isWorthFetching(verdict) ||
    recipeTakes(link.rules.recipe, normalized)
  )
    return { kind: 'redirect', url: target, ...(jar && { cookies: jar }) };
  const isTemporary = !PERMANENT_REDIRECTS.includes(response.status);
  const outcome =
    pathname === '/'
      ? settled('missing', 'soft 404: redirects to the home page', isTemporary)
      : settled('bad_redirect', `redirects to ${verdict.reason}`, isTemporary);
  return { ...outcome, answer: isTemporary ? origin + pathname : undefined };
}

export function readPage({ rules }: OpenLink, { body, headers, url }: FetchedPage, firstUrl?: string) {
  const html = decodeWebText(body, headers['content-type']);
  return {
    html,
    article: extractArticle(html, url, { recipe: rules.recipe, timeZone: timeZoneOfOutlet(rules), firstUrl }),
  };
}

function judgePage(link: OpenLink, response: FetchedPage): Outcome {
  const type = response.headers['content-type'] ?? '';
  // Gateways answer in JSON when the site behind them is down.
  if (!isHtml(response))
    return settled('not_html', `not HTML (${type.slice(0, 100) || 'no content type'})`, /json/.test(type));
  const { html, article } = readPage(link, response);
  if (!isText(html) || !isText(article.text)) return settled('not_html', 'the body is not text', true);
  const { verdict, reason } = article;
  const target = verdict !== 'article' && refreshTarget(html, response.url);
  if (target && target !== response.url) return judgeRedirect(link, target, response);
  if (verdict === 'unavailable')
    return { kind: 'failed', cause: 'outage', reason, rule: PAGE_RULES.silence, answer: reason };
  if (verdict !== 'article' && verdict !== 'not_article')
    return settled(CAUSE_OF_VERDICT[verdict], verdict === 'soft_404' ? `soft 404: ${reason}` : reason);

  // A notice may show the time, or the number of the request.
  const answer = mayBeNotice(link, article) ? visibleText(html).replace(/\w*\d[\w-]*/g, '0') : undefined;
  if (!isOwnPage(link, response.url))
    return {
      ...settled('offsite', `the page is on ${siteHost(response.url)}, which is not this outlet's`),
      answer,
    };
  const end =
    link.redirects > 0 && !recipeTakes(link.rules.recipe, response.url)
      ? classifyUrl(response.url)
      : undefined;
  if (end && !isWorthFetching(end))
    return { ...settled('bad_redirect', `redirects to ${end.reason}`, true), answer };
  if (verdict === 'article') return { kind: 'article', article, answer };
  const mayPass =
    response.body.length <= MAX_STUB_BYTES || (answer !== undefined && classifyUrl(link.url).isArticle);
  return { ...settled('no_story', reason, mayPass), answer };
}

export function judgeResponse(link: OpenLink, response: FetchedPage): Outcome {
  const { status, url } = response;
  const reason = `HTTP ${status}`;
  const target = redirectTarget(response);
  if (target) return judgeRedirect(link, target, response);
  if (status < 429 && link.redirects > 0 && isSignInPage(url)) return AT_SIGN_IN;
  if (status < 300) return judgePage(link, response);
  if (isAnswer(PAGE_RULES.rest, status)) return { kind: 'postponed', cause: 'postponed', reason };
  // An error at the end of a redirect to some page of the site's own, such as /maintenance.html.
  const answer =
    link.redirects > 0 && !classifyUrl(url).isArticle ? `${reason} at ${url.split('?', 1)[0]}` : undefined;
  if (isAnswer(PAGE_RULES.failure, status))
    return { kind: 'failed', reason, answer, rule: PAGE_RULES.failure };
  // Such a page may have gone with the outage that it was for.
  if (status === 404 || status === 410) return settled('missing', reason, answer !== undefined);
  if (status === 401 || status === 402) return settled('paywall', reason);
  if (status !== 403) return settled('http_error', reason);
  const isPaywall = readPage(link, response).article.verdict === 'paywalled';
  return isPaywall
    ? { ...settled('paywall', `${reason} from a paywall`), status: '403' }
    : settled('forbidden', reason, true);
}

/** The outcome of an error that belongs to the link. Any other gives nothing. */
export function judgeError(error: unknown): Outcome | undefined {
  const reason = describeError(error);
  if (error instanceof RequestRefused) return settled(error.kind, reason);
  if (error instanceof PageLimitError) return settled('too_large', reason);
  if (!(error instanceof HttpError)) return undefined;
  if (error.kind === 'too-large') return settled('too_large', reason, true);
  if (!error.isTransient)
    return settled(error.kind === 'forbidden-address' ? 'refused_address' : 'url_rule', reason);
  return {
    kind: 'failed',
    reason,
    rule: isAnswer(PAGE_RULES.silence, error) ? PAGE_RULES.silence : PAGE_RULES.failure,
  };
}
