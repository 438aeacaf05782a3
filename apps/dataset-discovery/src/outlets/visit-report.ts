import type { DiscoveryWindow } from './discovery-window.js';

export interface VisitReport {
  host: string;
  /** Links in the window, up to the cap. */
  found: number;
  /** Those that the dataset did not have. */
  added: number;
  /** Links in the window that the cap left, and that the dataset does not have. */
  left: number;
  /** The days of the oldest and the newest story that the listings show, whatever the window. */
  listedFrom: string | null;
  listedUntil: string | null;
  /** Why nothing could be read. */
  error: string | null;
  /** What was left out, such as listings that could not be read while others could. */
  warnings: string[];
  /** True when another try may find more. */
  isIncomplete: boolean;
  /** The host was paused during the visit, so the outlet is still due. What had been read is stored. */
  isInterrupted: boolean;
}

export const dayOf = (date: Date | null | undefined): string | null =>
  date?.toISOString().slice(0, 10) ?? null;

/** Says where the window was not covered: by the cap, by how far the listings reach, or for lack of dates. */
export function windowWarnings(
  { isBackfill, maxArticles, since }: DiscoveryWindow,
  {
    found,
    left,
    listedFrom,
    listedUntil,
  }: Pick<VisitReport, 'found' | 'left' | 'listedFrom' | 'listedUntil'>,
  { undated, hasUnreadSitemaps }: { undated: number; hasUnreadSitemaps: boolean },
): string[] {
  const warnings: string[] = [];
  const rest =
    left > 0
      ? `${hasUnreadSitemaps ? 'at least ' : ''}${left} more were left`
      : 'older sitemaps were not read';
  if (isBackfill && (left > 0 || hasUnreadSitemaps))
    warnings.push(
      `the backfill stopped at the newest ${maxArticles} links, and ${rest}; for older ones, give an earlier --until`,
    );
  else if (left > 0 || hasUnreadSitemaps)
    warnings.push(
      `it took the newest ${maxArticles} links, and ${rest}; raise --max-articles, or backfill with --since`,
    );
  if (!isBackfill) return warnings;

  const reach = listedFrom
    ? `its listings reach from ${listedFrom} to ${listedUntil}`
    : 'its listings date no story';
  if (found === 0) warnings.push(`nothing was found in the period: ${reach}`);
  else if (since && listedFrom && listedFrom > dayOf(since)!)
    warnings.push(`nothing was found before ${listedFrom}: ${reach}`);
  if (undated > 0)
    warnings.push(`${undated} links have no date and were left; without --until they are taken`);
  return warnings;
}
