import { inCpuTurn } from '@sluice/news/crawling';
import { withNextPage } from '@sluice/news/extraction';
import {
  copiesOfLinks,
  type JudgedCopy,
  judgeLaterPage,
  lockLinkByKey,
  MAX_STORY_PAGES,
  rankCopies,
} from '@sluice/news/links';
import { urlKey } from '@sluice/news/urls';
import type { Transaction } from '@sluice/platform/database';
import { ALIAS_REASONS, type Derivation } from './derivation.js';

/** An archive or a WARC file holds a later page under its own address. Its link gives its copies to the story. */
async function takeCopies(
  tx: Transaction,
  first: Derivation,
  url: string,
  pageNumber: number,
  all: Map<number, Derivation>,
): Promise<void> {
  const link = await lockLinkByKey(tx, first.link.source, urlKey(url));
  if (!link || link.id === first.link.id) return;
  const copies = all.get(link.id)?.copies ?? (await copiesOfLinks(tx, [link.id]));
  if (copies.length === 0) return;
  const original = { id: first.link.id, reason: ALIAS_REASONS.laterPage + first.link.url };
  all.set(link.id, { link: { ...first.link, ...link }, copies, judged: [], waiting: [], original });
  first.waiting.push(
    ...copies.map((copy) => ({
      ...copy,
      id: null,
      isArticles: false,
      candidateLinkId: first.link.id,
      pageNumber,
    })),
  );
}

/** Adds to a story the best copy of each of its later pages, as far as they are at hand. */
export async function joinLaterPages(
  tx: Transaction,
  derivation: Derivation,
  all: Map<number, Derivation>,
): Promise<void> {
  const { link, chosen } = derivation;
  for (let number = 2; derivation.story?.nextPageUrl && number <= MAX_STORY_PAGES; number++) {
    await takeCopies(tx, derivation, derivation.story.nextPageUrl, number, all);
    const judged: JudgedCopy[] = [];
    for (const copy of derivation.waiting.filter(({ pageNumber }) => pageNumber === number))
      judged.push({ ...copy, ...(await inCpuTurn(() => judgeLaterPage(link, copy, chosen!.url))) });
    const ranked = rankCopies(judged);
    derivation.waiting = derivation.waiting.filter(({ pageNumber }) => pageNumber !== number);
    derivation.judged.push(...ranked);
    const [best] = ranked;
    // A page that is there and holds no more text ends the story.
    if (best?.rejection?.cause === 'no_story') derivation.story = { ...derivation.story, nextPageUrl: null };
    if (!best?.story) return;
    derivation.story = withNextPage(derivation.story, best.story);
  }
}
