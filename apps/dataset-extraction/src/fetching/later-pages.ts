import { inCpuTurn, RequestRefused, type Visit } from '@sluice/news/crawling';
import { withNextPage } from '@sluice/news/extraction';
import { describeError } from '@sluice/platform/errors';
import { HttpError } from '@sluice/platform/http';
import { PAGE_RULES } from '@sluice/platform/retries';
import { type FetchedPage, isHtml, type OpenLink, type Outcome, readPage, wantsBody } from './outcome.js';

const MAX_STORY_PAGES = 20;
/** After these, a story is stored with the pages that could be had. */
const ATTEMPTS_FOR_ALL_PAGES = 2;

export const HTML_HEADERS = { accept: 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.5' };

/** Fetches the rest of a story that runs over several pages, and adds them to `pages`. A story left short says so. */
export async function withLaterPages(
  visit: Visit,
  link: OpenLink,
  first: Outcome & { kind: 'article' },
  pages: FetchedPage[],
): Promise<Outcome> {
  let { article } = first;
  const stopAt = (why: string, mayPass = false): Outcome => {
    const reason = `page ${pages.length + 1} of the story could not be read: ${why}`;
    return mayPass && link.attempts < ATTEMPTS_FOR_ALL_PAGES
      ? { kind: 'failed', reason, rule: PAGE_RULES.failure }
      : { kind: 'article', article, note: reason };
  };
  while (article.nextPageUrl) {
    if (pages.length === MAX_STORY_PAGES) return stopAt(`the limit is ${MAX_STORY_PAGES} pages`);
    let page: FetchedPage;
    try {
      page = await visit.follow(article.nextPageUrl, { headers: HTML_HEADERS, wantsBody });
    } catch (error) {
      if (!(error instanceof HttpError || error instanceof RequestRefused)) throw error;
      return stopAt(describeError(error), error instanceof HttpError && error.isTransient);
    }
    if (page.status >= 300 || !isHtml(page))
      return stopAt(`HTTP ${page.status}`, page.status >= 500 || page.status === 429);
    const next = await inCpuTurn(() => readPage(link, page, pages[0]!.url).article);
    if (next.verdict === 'paywalled' || next.verdict === 'unavailable')
      return stopAt(next.reason, next.verdict === 'unavailable');
    pages.push(page);
    article = withNextPage(article, next);
  }
  return { kind: 'article', article };
}
