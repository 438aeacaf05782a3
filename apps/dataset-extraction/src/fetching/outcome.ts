import type { LinkCause, LinkStatus } from '@sluice/contracts';
import { cookieHeader, MAX_REDIRECTS, RequestRefused, withCookies } from '@sluice/news/crawling';
import { PageLimitError } from '@sluice/news/extraction';
import {
  type Doubt,
  hashOf,
  type Judgement,
  judgePage,
  type Link,
  mayBeHtml,
  type OpenLink,
  type PageBody,
  readPage,
  statusOfCause,
  type Story,
} from '@sluice/news/links';
import { RenderError } from '@sluice/news/rendering';
import { classifyUrl, isWorthFetching, MAX_URL_LENGTH, normalizeUrl, recipeTakes } from '@sluice/news/urls';
import { describeError } from '@sluice/platform/errors';
import { HttpError, type HttpResponse, redirectTarget, type ResponseHeaders } from '@sluice/platform/http';
import { isAnswer, PAGE_RULES, type Retry } from '@sluice/platform/retries';
import { unescape } from 'node:querystring';

export type FetchedPage = Pick<HttpResponse, 'url' | 'status' | 'headers' | 'body'> & {
  cookies?: string[];
  copyKind?: 'browser';
};

/** What one attempt at a link came to. */
export type Outcome = (
  | { kind: 'article'; story: Story; note?: string }
  /** No article. `mayPass` marks an answer that a site also gives in a bad moment. */
  | { kind: 'settled'; status: LinkStatus; cause: LinkCause; reason: string; mayPass?: boolean }
  | { kind: 'redirect'; url: string; cookies?: string }
  | { kind: 'failed'; reason: string; rule: Retry; cause?: 'outage' }
  /** The site is down, or wants less traffic. Neither is the link's fault. */
  | { kind: 'outage'; reason: string }
  | { kind: 'postponed'; cause: 'postponed' | 'blocked'; reason: string }
) & {
  /** Set if the site could be saying the same in place of every story. */
  doubt?: Doubt;
  /** What the page was judged to be, if the answer was a page. */
  judgement?: Judgement;
};

const SIGN_IN_PATH = /\/(?:log-?in|sign-?in|subscribe|subscription|paywall|register)(?:[/.]|$)/i;
const CONSENT_ADDRESS =
  /\/\/(?:consent|guce)\.|\/(?:[a-z]+[-_])?(?:consent|gdpr|cookie-?wall|privacy[-_](?:gate(?:way)?|wall|choices))(?:[-_][a-z]+)?(?:[/.]|$)/i;
const PERMANENT_REDIRECTS = [301, 308];

export const fetchUrlOf = (link: Link): string => link.redirectUrl ?? link.url;

export function settled(cause: LinkCause, reason: string, mayPass = false): Outcome & { kind: 'settled' } {
  return { kind: 'settled', status: statusOfCause(cause), cause, reason, mayPass };
}

export const AT_SIGN_IN = settled('paywall', 'redirects to a sign-in or subscription page');

export const isSignInPage = (url: string): boolean =>
  SIGN_IN_PATH.test(new URL(url).pathname) && !classifyUrl(url).isArticle;

/** A video or a PDF is not downloaded just to be thrown away. */
export function wantsBody(status: number, headers: ResponseHeaders): boolean {
  return status >= 300 || mayBeHtml(headers['content-type']);
}

export const bodyOf = ({ url, headers, body, copyKind }: FetchedPage): PageBody => ({
  copyKind: copyKind ?? 'live',
  url,
  contentType: headers['content-type'] ?? null,
  body,
});

const doubtIn = (answer: string): Doubt => ({ hash: hashOf(answer), pageName: null });

/** Coming back to an address is a loop, unless there is a cookie to show that it has not seen. */
function loops(link: Link, target: string, jar: string | null): boolean {
  const { cookie } = cookieHeader(jar, target);
  if (target === fetchUrlOf(link)) return cookie === cookieHeader(link.cookies, target).cookie;
  return target === link.url && (!cookie || link.redirects > MAX_REDIRECTS / 2);
}

export function judgeRedirect(link: OpenLink, target: string, response: FetchedPage): Outcome {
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
  return { ...outcome, doubt: isTemporary ? doubtIn(origin + pathname) : undefined };
}

function outcomeOfPage(link: OpenLink, response: FetchedPage): Outcome {
  const judgement = judgePage(link, bodyOf(response));
  const { story, rejection, doubt } = judgement;
  if (story) return { kind: 'article', story, doubt, judgement };
  const { cause, reason, mayPass, forwardsTo } = rejection;
  if (forwardsTo) return judgeRedirect(link, forwardsTo, response);
  if (cause === 'outage') return { kind: 'failed', cause, reason, rule: PAGE_RULES.silence, doubt };
  return { ...settled(cause, reason, mayPass), doubt, judgement };
}

export function judgeResponse(link: OpenLink, response: FetchedPage): Outcome {
  const { status, url } = response;
  const reason = `HTTP ${status}`;
  const target = redirectTarget(response);
  if (target) return judgeRedirect(link, target, response);
  if (status < 429 && link.redirects > 0 && isSignInPage(url)) return AT_SIGN_IN;
  if (status < 300) return outcomeOfPage(link, response);
  if (isAnswer(PAGE_RULES.rest, status)) return { kind: 'postponed', cause: 'postponed', reason };
  // An error at the end of a redirect to some page of the site's own, such as /maintenance.html.
  const doubt =
    link.redirects > 0 && !classifyUrl(url).isArticle
      ? doubtIn(`${reason} at ${url.split('?', 1)[0]}`)
      : undefined;
  if (isAnswer(PAGE_RULES.failure, status))
    return { kind: 'failed', reason, doubt, rule: PAGE_RULES.failure };
  // Such a page may have gone with the outage that it was for.
  if (status === 404 || status === 410) return settled('missing', reason, doubt !== undefined);
  if (status === 401 || status === 402) return settled('paywall', reason);
  if (status !== 403) return settled('http_error', reason);
  const isPaywall = readPage(link, bodyOf(response)).article.verdict === 'paywalled';
  return isPaywall
    ? { ...settled('paywall', `${reason} from a paywall`), status: '403' }
    : settled('forbidden', reason, true);
}

/** The outcome of an error that belongs to the link. Any other gives nothing. */
export function judgeError(error: unknown): Outcome | undefined {
  const reason = describeError(error);
  if (error instanceof RequestRefused) return settled(error.kind, reason);
  if (error instanceof PageLimitError) return settled('too_large', reason);
  if (error instanceof RenderError) return { kind: 'failed', reason, rule: PAGE_RULES.failure };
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
