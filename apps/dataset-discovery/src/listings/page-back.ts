import type { ListingName } from '@sluice/contracts';
import { BEGINNING } from '@sluice/news/health';
import { reachOf, timeOf } from '../outlets/link-dates.js';
import type { Holding, Survey } from './listing-kind.js';
import type { ReadListing } from './listing.js';

/** A listing that comes in pages, the newest stories first. */
export interface Pages {
  name: ListingName;
  url: string;
  maxPages: number;
  /** Gives `end` where the listing says that no older story exists, and nothing where it cannot go on. */
  read(
    number: number,
    last: ReadListing | undefined,
    linksRead: number,
  ): Promise<ReadListing | 'end' | undefined>;
}

/** Reads pages until they reach what is proved already, the start of the window, or the cap. */
export async function pageBack(
  survey: Survey,
  { name, url, maxPages, read }: Pages,
): Promise<{ added: number; holding?: Holding }> {
  const { selection } = survey;
  const { window, scope } = selection;
  const seen = new Set<string>();
  let added = 0;
  let since = Infinity;
  let first: ReadListing | undefined;
  let last: ReadListing | undefined;
  for (let number = 1; number <= maxPages; number++) {
    const page = await read(number, last, seen.size);
    if (page === 'end') since = BEGINNING;
    if (!page || page === 'end') break;
    first ??= page;
    last = page;
    added += await survey.addListed(name, url, page);
    // An API leaves out the posts that are not public after it has counted them, so one of its pages may be empty.
    if (page.links.length === 0 && page.format === 'posts') continue;
    const fresh = page.links.filter((link) => !seen.has(link.url));
    for (const link of fresh) seen.add(link.url);
    const times = fresh.map((link) => timeOf(link, window)?.until);
    const reach =
      fresh.some((link) => scope.has(link.url)) && !times.includes(undefined)
        ? reachOf(times as number[])
        : undefined;
    if (reach === undefined || reach > since) break;
    since = reach;
    const isLast = number === page.pageCount;
    if (!isLast && (since <= +window.readBackTo! || selection.isFilledAfter(since - 2) || survey.isProved()))
      break;
  }
  return { added, holding: first && since < Infinity ? { since, until: first.readAt } : undefined };
}
