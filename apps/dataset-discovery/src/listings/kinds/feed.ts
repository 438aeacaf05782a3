import type { Address, Holding, ListingKind, Survey } from '../listing-kind.js';
import type { ReadListing } from '../listing.js';
import { pageBack } from '../page-back.js';

const MAX_FEEDS = 5;
const MAX_PAGES = 30;
const MAX_BACKFILL_PAGES = 1000;
const USUAL_PATHS = ['feed', 'rss.xml'];

/** A feed whose address has any other word may be that of one section, or of the top stories. */
const MAIN_FEED_WORD =
  /^(?:feeds?|rss|atom|rdf|xml|json|index|php|aspx?|latest|recent|all|main|default|site|posts|stories|articles|format|alt|arc|outboundfeeds|outputtype)$/;

async function isMainFeed(address: string, survey: Survey): Promise<boolean> {
  const { scope } = survey.selection;
  const { pathname, search } = new URL(address);
  const wordsOf = (text: string) => text.toLowerCase().match(/[a-z]+/g) ?? [];
  const apiUrl = await survey.apiUrl();
  const folders = [...scope.keys].map((key) => key.split('/').slice(1).join(' '));
  const ownWords = [...folders, apiUrl ? new URL(apiUrl).pathname : ''].flatMap(wordsOf);
  return (
    scope.has(address) &&
    wordsOf(pathname + search).every((word) => MAIN_FEED_WORD.test(word) || ownWords.includes(word))
  );
}

async function olderPage(last: ReadListing, firstUrl: string, number: number, { reader, platform }: Survey) {
  if (last.olderUrl) return reader.read({ format: 'feed', url: last.olderUrl, isPassing: true });
  if (platform !== 'WordPress') return undefined;
  const url = new URL(firstUrl);
  url.searchParams.set('paged', String(number));
  const page = await reader.read({ format: 'feed', url: url.href, isPassing: true, isGuess: true });
  // WordPress answers 404 past the last page, and so does a site that has no second one.
  return number > 2 && reader.outcomeOf(url.href) === 'absent' ? 'end' : page;
}

async function readFeed(address: Address, survey: Survey, mayPage: boolean) {
  const first = await survey.reader.read({ format: 'feed', ...address });
  if (!first) return undefined;
  const isMain = await isMainFeed(first.finalUrl, survey);
  const maxPages = survey.selection.window.isBackfill ? MAX_BACKFILL_PAGES : MAX_PAGES;
  const { added, holding } = await pageBack(survey, {
    name: 'feed',
    url: address.url,
    maxPages: mayPage && (isMain || first.olderUrl) ? maxPages : 1,
    read: async (number, last) => (last ? olderPage(last, first.finalUrl, number, survey) : first),
  });
  return { added, holding: isMain ? holding : undefined };
}

export const feed: ListingKind = {
  find({ home, homeUrl, guess }) {
    const announced = home?.format === 'feed' ? [homeUrl] : (home?.feeds ?? []).slice(0, MAX_FEEDS);
    return [...announced.map((url) => ({ url })), ...USUAL_PATHS.map(guess)];
  },

  async read(addresses, survey) {
    const read: string[] = [];
    const useful: string[] = [];
    let holding: Holding | undefined;
    for (const address of addresses) {
      if (address.isGuess && (!survey.selection.isEmpty || survey.isProved())) break;
      const reading = await readFeed(address, survey, !holding);
      if (!reading) continue;
      read.push(address.url);
      if (reading.added > 0 || (reading.holding && !holding)) useful.push(address.url);
      holding ??= reading.holding;
    }
    return { addresses: useful.length > 0 ? useful : read.slice(0, 1), holding };
  },
};
