import { classifyUrl, isGenericSection, urlKey } from '@sluice/news/urls';
import { dateOf } from '../../outlets/link-dates.js';
import type { Address, ListingKind, Survey } from '../listing-kind.js';

const MAX_FRONTS = 20;
const MAX_PAGES = 25;
const MAX_BACKFILL_PAGES = 200;
const SECTION_FOLDER = /\/(?:category|sections?)\/[^/]+(?:\/[^/]+)?\/?$/;

function isSectionFront(url: string): boolean {
  const { pathname, search } = new URL(url);
  return (
    pathname !== '/' &&
    !search &&
    !classifyUrl(url).isArticle &&
    (isGenericSection(url) || SECTION_FOLDER.test(pathname))
  );
}

/** Reads a front and its next pages, as far as they are new. Returns how many stories no other listing had. */
async function readSection(address: Address, { reader, selection }: Survey): Promise<number> {
  const { since, until, isBackfill } = selection.window;
  const seen = new Set<string>();
  let added = 0;
  let url: string | null | undefined = address.url;
  for (let number = 1; url && number <= (isBackfill ? MAX_BACKFILL_PAGES : MAX_PAGES); number++) {
    const page = await reader.read({ format: 'page', ...address, url, isPassing: number > 1 });
    if (page?.format !== 'page' || !selection.scope.has(page.finalUrl)) break;
    // Side columns repeat the newest and the best-read stories, so only what is new on a page counts.
    const fresh = page.links.filter((link) => classifyUrl(link.url).isArticle && !seen.has(link.url));
    for (const link of fresh) seen.add(link.url);
    added += selection.addLinked('section', fresh);
    const dates = fresh.flatMap((link) => dateOf(link) ?? []);
    const isPastWindow =
      dates.length > 0 ? since && dates.filter((date) => date < since).length > dates.length / 2 : until;
    if (fresh.length === 0 || isPastWindow || selection.isFilled) break;
    if (!isBackfill && (await reader.hasAll(fresh.map((link) => link.url)))) break;
    url = page.olderUrl && selection.scope.has(page.olderUrl) ? page.olderUrl : undefined;
  }
  return added;
}

/** For a site that has nothing better than a short feed. Nothing says that every story is in a section, so they prove nothing. */
export const sectionFronts: ListingKind = {
  isNeeded: (survey) => !survey.isProved() && survey.holders().every((name) => name === 'feed'),

  find: ({ home }, { selection: { scope } }) =>
    (home?.format === 'page' ? home.links : [])
      .filter(
        ({ url }) => scope.hasExactly(url) && isSectionFront(url) && urlKey(url) !== urlKey(home!.finalUrl),
      )
      .slice(0, MAX_FRONTS)
      .map(({ url }) => ({ url, isGuess: true })),

  async read(addresses, survey) {
    const useful: string[] = [];
    for (const address of addresses) if ((await readSection(address, survey)) > 0) useful.push(address.url);
    return { addresses: useful };
  },
};
