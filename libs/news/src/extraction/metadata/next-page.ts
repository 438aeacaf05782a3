import { normalizeUrl, splitPageNumber, urlKey } from '@sluice/news/urls';
import { labelText, type Page } from '../html/element.js';

const PAGER_LABEL = /^(?:(?:page )?\d\d?|(?:next(?: page)?|continued?(?: reading)?)\W{0,3})$/i;

/** Where the story at `firstUrl` goes on after its page at `url`. A link to the next story is no such page. */
export function findNextPage({ elements }: Page, url: string, firstUrl: string): string | null {
  const [story, here] = [urlKey(firstUrl), urlKey(url)];
  const lastNumber = (key: string) => Number(/(\d+)\D*$/.exec(key.slice(-12))?.[1]);
  const number = here === story ? 1 : (splitPageNumber(url)?.number ?? lastNumber(here));
  // A page has hundreds of links, and only those that are relative or name the story are worth parsing.
  const name = /[\w-]*$/.exec(new URL(firstUrl).pathname.replace(/\/$|\.\w+$/, '').slice(-12))![0];
  const mayGoOn = (href: string) =>
    (href.includes(name || '?') || (href[0] !== '/' && !/^https?:/.test(href))) && /\d/.test(href);
  for (const element of elements) {
    const { href, rel } = element.attributes;
    if (!href) continue;
    const isNext = rel !== undefined && /\bnext\b/i.test(rel);
    if (!(isNext || mayGoOn(href)) || /comments?[-_]?page|[#?&]comment/i.test(href)) continue;
    const target = normalizeUrl(href, url);
    if (!target || urlKey(target) === here) continue;
    const page = splitPageNumber(target);
    const isBelowStory =
      urlKey(target).startsWith(story) && /^[/?&]/.test(urlKey(target).slice(story.length));
    if (isNext && isBelowStory) return target;
    if (
      isBelowStory &&
      lastNumber(urlKey(target).slice(story.length)) === number + 1 &&
      PAGER_LABEL.test(labelText(element))
    )
      return target;
    if (!number || page?.key !== story || page.number !== number + 1) continue;
    // WordPress names a second story with the same headline "…-2".
    if (isBelowStory || page.isInQuery || PAGER_LABEL.test(labelText(element))) return target;
  }
  return null;
}
