import { parseDate } from '@sluice/platform/text';
import { plainTitle } from './feed.js';
import { type ListedLink, ListingError } from './listing.js';
import { normalizeUrl } from '@sluice/news/urls';

export const POSTS_PER_PAGE = 100;
/** The API compares dates in the site's own time zone. */
const ZONE_SLACK_MS = 86_400_000;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** One page of the posts that WordPress lists in public, newest first. */
export function wordpressPostsUrl(
  apiUrl: string,
  { since, until }: { since?: Date; until?: Date },
  page: number,
): string {
  const time = (date: Date, slackMs: number) => new Date(date.getTime() + slackMs).toISOString().slice(0, 19);
  const query = [
    `per_page=${POSTS_PER_PAGE}&page=${page}&_fields=link,date,date_gmt,title`,
    since && `after=${time(since, -ZONE_SLACK_MS)}`,
    until && `before=${time(until, ZONE_SLACK_MS)}`,
  ].filter(Boolean);
  return `${apiUrl.replace(/\/?$/, '/')}wp/v2/posts${apiUrl.includes('?') ? '&' : '?'}${query.join('&')}`;
}

export function parseWordpressPosts(json: string, url: string): ListedLink[] {
  let posts: unknown;
  try {
    posts = JSON.parse(json);
  } catch {
    throw new ListingError('it is not valid JSON');
  }
  if (!Array.isArray(posts)) throw new ListingError('it is not a list of posts');
  const text = (value: unknown) => (typeof value === 'string' ? value : '');
  return posts.filter(isRecord).flatMap((post) => {
    const link = text(post.link) && normalizeUrl(text(post.link), url);
    const title = plainTitle(text(isRecord(post.title) ? post.title.rendered : post.title));
    return link ? [{ url: link, title, publishedAt: parseDate(text(post.date_gmt) || text(post.date)) }] : [];
  });
}
