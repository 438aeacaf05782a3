import type { capturesWaiting } from '@sluice/news/archives';
import type { ArchiveSearchSummary, CaptureCounts } from '@sluice/contracts';

const COUNTS: Record<keyof CaptureCounts, string> = {
  queued: 'to fetch',
  known: 'already known',
  refused: 'that the live site refuses',
  notArticles: 'that are no articles',
  otherDates: 'of other dates',
  unusable: 'cut short by the archive',
  overCap: 'left by --max-articles',
};

export function describeSearch({ host, state, reason, counts }: ArchiveSearchSummary): string {
  const found = Object.entries(COUNTS).flatMap(([name, words]) => {
    const count = counts[name as keyof CaptureCounts];
    return count ? [`${count} ${words}`] : [];
  });
  const outcome = {
    listing: 'not finished',
    done: found.length > 0 ? '' : 'no captures',
    excluded: 'excluded',
    refused: 'not looked up',
    failed: 'failed',
  }[state];
  return `${host}: ${[outcome, ...found].filter(Boolean).join(', ')}${reason ? `. ${reason}` : ''}.`;
}

export function describeWaitingCaptures(waiting: Awaited<ReturnType<typeof capturesWaiting>>): string[] {
  return waiting.map(
    ({ archive, captures, pause }) =>
      `${captures} captures wait to be fetched from ${archive}${pause ? `, which is paused until ${pause.pausedUntil.toISOString()}: ${pause.reason}` : ''}.`,
  );
}
