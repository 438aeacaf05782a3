import { Parser } from 'htmlparser2';
import { type ListedLink, ListingError, tidyTitle } from './listing.js';
import { normalizeUrl } from './url-identity.js';

export interface HomePage {
  links: ListedLink[];
  /** Feeds that the page announces or links to, the announced ones first. */
  feeds: string[];
}

// Pages leave tags unclosed, so they nest far deeper than XML does.
const MAX_HTML_DEPTH = 2000;
const FEED_TYPE = /(?:rss|atom|rdf)\+xml|feed\+json|^(?:application|text)\/(?:xml|json)$/i;
const FEED_PATH = /(?:\/(?:feed|rss|atom)(?:\.xml|\.json|\/)?|\.rss|\.atom)$/i;
const NOT_A_STORY_FEED = /comments?\/feed|feed=comments|\/wp-json\/|oembed/i;

export function parseHomePage(html: string, pageUrl: string): HomePage {
  const titles = new Map<string, string>();
  const announced = new Set<string>();
  let base = pageUrl;
  let anchor: string | undefined;
  let depth = 0;
  new Parser({
    onopentag(name, { href, rel = '', type = '' }) {
      if (++depth > MAX_HTML_DEPTH) {
        throw new ListingError(`its elements nest deeper than the limit of ${MAX_HTML_DEPTH}`);
      }
      const url = href && normalizeUrl(href, base);
      if (!url) return;
      if (name === 'base') base = url;
      else if (name === 'link' && /alternate|feed/i.test(rel) && FEED_TYPE.test(type)) announced.add(url);
      else if (name === 'a' && !titles.get(url)?.trim()) titles.set((anchor = url), '');
    },
    ontext(text) {
      if (anchor) titles.set(anchor, titles.get(anchor) + text);
    },
    onclosetag(name) {
      depth--;
      if (name === 'a') anchor = undefined;
    },
  }).end(html);

  const linked = [...titles.keys()].filter((url) => FEED_PATH.test(url));
  return {
    links: [...titles].map(([url, title]) => ({ url, title: tidyTitle(title), publishedAt: null })),
    feeds: [...new Set([...announced, ...linked])].filter((url) => !NOT_A_STORY_FEED.test(url)),
  };
}
