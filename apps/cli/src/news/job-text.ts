import type { Leftovers } from '@sluice/news/crawling';
import { timeText } from './dataset-text.js';

/** What a job had to leave, and until when. */
export function describeLeftovers({ pausedHosts, isQuotaSpent }: Leftovers): string[] {
  return [
    ...pausedHosts.map(
      ({ host, pausedUntil, reason }) => `${host} is paused until ${timeText(pausedUntil)} (${reason}).`,
    ),
    ...(isQuotaSpent ? ["The dataset has used up today's requests. It goes on after midnight UTC."] : []),
  ];
}
