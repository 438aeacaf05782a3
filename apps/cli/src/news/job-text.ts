import type { OutletSummary } from '@sluice/contracts';
import type { Leftovers } from '@sluice/news/crawling';
import { type Dataset, outletKey } from '@sluice/news/datasets';
import { needsAttention, outletStates } from '@sluice/news/health';
import type { Sql } from '@sluice/platform/database';
import { describeTrouble, timeText } from './outlet-text.js';

const MAX_TROUBLES_SHOWN = 20;

/** What a job had to leave, and until when. */
export function describeLeftovers({ pausedHosts, isQuotaSpent }: Leftovers): string[] {
  return [
    ...pausedHosts.map(
      ({ host, pausedUntil, reason }) => `${host} is paused until ${timeText(pausedUntil)} (${reason}).`,
    ),
    ...(isQuotaSpent ? ["The dataset has used up today's requests. It goes on after midnight UTC."] : []),
  ];
}

/** The outlets that a job leaves in a state that needs a look. */
export async function outletsInTrouble(
  sql: Sql,
  dataset: Dataset,
  source?: string,
): Promise<OutletSummary[]> {
  const outlets = await outletStates(sql, dataset, await outletKey(sql, dataset, source));
  return outlets.filter(
    (outlet) => needsAttention(outlet) && (outlet.state !== 'out_of_quota' || outlet.isFarBelowUsual),
  );
}

export function describeTroubles({
  dataset,
  troubles,
}: {
  dataset: string;
  troubles: OutletSummary[];
}): string[] {
  const more = troubles.length - MAX_TROUBLES_SHOWN;
  return [
    ...troubles
      .slice(0, MAX_TROUBLES_SHOWN)
      .flatMap((outlet) => describeTrouble(outlet, outlet.warnings.slice(0, Number(outlet.isFarBelowUsual)))),
    ...(more > 0 ? [`${more} more outlets need a look: sluice dataset show ${dataset}`] : []),
  ];
}
