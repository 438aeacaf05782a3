import type { ListedLink } from '@sluice/news/listings';
import { dateInUrl } from '@sluice/news/urls';
import type { DiscoveryWindow } from './discovery-window.js';

const DAY_MS = 86_400_000;
/** A `lastmod` may be a bare day in any time zone, so the real change can be this much later. */
const BARE_DAY_SLACK_MS = 1.5 * DAY_MS;

const LISTS_NO_STORIES =
  /(?:^|[/_.-])(?:tags?|categor(?:y|ies)|authors?|users|taxonom(?:y|ies)|attachments?)(?:[/_.\d-]|$)/i;
const byNumber = new Intl.Collator('en', { numeric: true });

/** The latest moment that anything in a child sitemap can date from, if its entry or its name tells. */
export function newestPossible(child: ListedLink): Date | undefined {
  const lastmod = child.publishedAt?.getTime();
  if (lastmod !== undefined) return new Date(lastmod + (lastmod % DAY_MS === 0 ? BARE_DAY_SLACK_MS : 0));
  const named = dateInUrl(child.url);
  // A name may give only the day on which its week or month starts.
  return named && new Date(named.start.getTime() + 32 * DAY_MS);
}

/** A moment by which a child sitemap had stories, if its name or its entry tells. */
export const oldestKnown = (child: ListedLink): Date | undefined =>
  dateInUrl(child.url)?.start ?? child.publishedAt ?? undefined;

/** The children of an index that may hold stories in the window, the likeliest to be new first. */
export function childrenToRead(
  children: ListedLink[],
  { since, until }: Pick<DiscoveryWindow, 'since' | 'until'>,
): ListedLink[] {
  return children
    .map((child) => ({ child, newest: newestPossible(child)?.getTime() ?? Number.MAX_SAFE_INTEGER }))
    .filter(({ child, newest }) => {
      if (LISTS_NO_STORIES.test(new URL(child.url).pathname)) return false;
      const start = dateInUrl(child.url)?.start;
      return !(since && newest < since.getTime()) && !(until && start && start >= until);
    })
    .sort((a, b) => b.newest - a.newest || byNumber.compare(b.child.url, a.child.url))
    .map(({ child }) => child);
}
