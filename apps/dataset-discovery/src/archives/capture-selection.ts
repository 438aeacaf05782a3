import type { ArchiveSearch, ListedCapture } from '@sluice/news/archives';
import { classifyUrl, dateInUrl, isWorthFetching, normalizeUrl, urlKey } from '@sluice/news/urls';

export interface CapturedLink {
  url: string;
  key: string;
  /** The earliest first, since it is nearest to the story as it was published. */
  captures: ListedCapture[];
}

/** An index's rows by link. Rows whose address is junk are dropped. */
export function capturedLinks(captures: ListedCapture[]): CapturedLink[] {
  const links = new Map<string, CapturedLink>();
  for (const capture of captures.toSorted((a, b) => +a.capturedAt - +b.capturedAt)) {
    const url = normalizeUrl(capture.url);
    if (!url) continue;
    const key = urlKey(url);
    if (!links.has(key)) links.set(key, { url, key, captures: [] });
    links.get(key)!.captures.push(capture);
  }
  return [...links.values()];
}

export const looksLikeArticle = (url: string) => isWorthFetching(classifyUrl(url));

/** The date in an address places a story. Without one, it is enough that it was online within the period. */
export function isInPeriod(
  { url, captures }: CapturedLink,
  { since, until }: Pick<ArchiveSearch, 'since' | 'until'>,
): boolean {
  const named = dateInUrl(url);
  return named ? named.end > since && named.start < until : captures[0]!.capturedAt < until;
}
