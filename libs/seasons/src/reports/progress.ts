import type { DocumentCounts, DocumentType, RunTier, TierState } from '@sluice/contracts';
import {
  CORE_DOCUMENTS_PER_GAME,
  documentsPerTeam,
  type SeasonScope,
  typicalDocuments,
} from '@sluice/seasons/espn';

export interface TierFacts {
  tier: RunTier;
  state: TierState;
  documents: DocumentCounts;
  /** How many items the fetcher has listed so far. */
  listed: number;
  /** How many of those have reached the ledger. */
  arrived: number;
  pages: { done: number; total: number | null };
  openByType: Partial<Record<DocumentType, number>>;
}

export const closedOf = ({ processed, failed, unavailable }: DocumentCounts) =>
  processed + failed + unavailable;

/** The items that a tier will have listed when its last page is read, if that can be told yet. */
export function expectedItems({ state, listed, pages }: TierFacts): number | undefined {
  if (state === 'sourced' || state === 'completed') return listed;
  return pages.done > 0 && pages.total ? (listed * pages.total) / pages.done : undefined;
}

/** How many documents a tier has left: those known of, and what the league's usual size says they lead to. */
export function documentsLeft(
  facts: TierFacts,
  season: Omit<SeasonScope, 'seasonYear'>,
  teams?: number,
): number {
  const { tier, state, documents, openByType: open } = facts;
  if (state === 'completed') return 0;
  const known = documents.pending + documents.parked;
  const items = expectedItems(facts);
  if (tier !== 'document' && items === undefined) {
    return Math.max(known, typicalDocuments(tier, season, teams) - closedOf(documents), 1);
  }
  const itemsToCome = Math.max(0, (items ?? 0) - facts.arrived);
  if (tier === 'teamSeason' && season.detail === 'summary') {
    const isListed = itemsToCome === 0 && !open.Scoreboard;
    return Math.max(1, known, isListed ? 0 : typicalDocuments(tier, season) - closedOf(documents));
  }
  const unreadSchedules = tier === 'teamSeason' ? itemsToCome + (open.TeamSchedule ?? 0) : 0;
  const cascade =
    unreadSchedules * (documentsPerTeam(season) - 1) + (open.Event ?? 0) * (CORE_DOCUMENTS_PER_GAME - 1);
  return Math.max(1, Math.round(known + itemsToCome + cascade));
}

/** Only completion gives 100. */
export function percentOf(done: number, left: number): number {
  return left === 0 ? 100 : Math.min(99, Math.floor((100 * done) / (done + left)));
}

/** The time that the work needs at this rate, when no tier can start before its delay is over. */
export function secondsLeft(tiers: { left: number; startsInSeconds: number }[], perSecond: number): number {
  const end = tiers
    .toSorted((a, b) => a.startsInSeconds - b.startsInSeconds)
    .reduce((time, { left, startsInSeconds }) => Math.max(time, startsInSeconds) + left / perSecond, 0);
  return Math.round(end);
}
