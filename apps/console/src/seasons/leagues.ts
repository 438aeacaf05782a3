import type { LeagueInfo } from '@sluice/contracts';
import { useLive } from '../data/use-live.js';

const RARELY_MS = 3_600_000;
const DETAIL_NAMES = { full: 'Full: all that ESPN has', summary: 'Summary: one request a game' };

/** What a league offers, once that has been read. By default, the first league. */
export function useLeague(sport?: unknown): LeagueInfo | undefined {
  return useLive<LeagueInfo[]>('leagues', RARELY_MS).data?.find((league) => !sport || league.sport === sport);
}

export function detailChoices(league?: LeagueInfo): Record<string, string> {
  return Object.fromEntries((league?.details ?? []).map((detail) => [detail, DETAIL_NAMES[detail]]));
}
