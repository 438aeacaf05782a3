import { isSection } from '@sluice/news/urls';
import type { ListingKind, Survey } from '../listing-kind.js';
import { SitemapWalk } from '../sitemap-walk.js';

/** Reads a page as a front page. One that a recipe names may be a feed or a sitemap. Returns whether it added a story. */
export async function readFront(url: string, survey: Survey): Promise<boolean> {
  const { reader, selection, fronts, texts } = survey;
  const { scope } = selection;
  const page = await reader.read({ format: 'page', url });
  if (!page) return false;
  if (page.format !== 'page') return (await new SitemapWalk('home', survey).add(url, page)) > 0;
  // A section that now leads to its host's front page must not take that page's stories.
  if (isSection(scope.outletKey) && scope.has(url) && !scope.has(page.finalUrl)) {
    reader.note(`${url} now leads to ${page.finalUrl}`);
    return false;
  }
  texts.wall ??= page.wall;
  fronts.set(page.finalUrl, page);
  return selection.addLinked('home', page.links) > 0;
}

/** It shows a choice of stories, and so proves nothing. */
export const homePage: ListingKind = {
  find: ({ home, homeUrl }) => (home?.format === 'page' ? [{ url: homeUrl }] : []),
  async read([address], survey) {
    return { addresses: (await readFront(address!.url, survey)) ? [address!.url] : [] };
  },
};
