import type { Detail, DocumentType, Scope, Sport } from '@sluice/contracts';
import { BASEBALL_LEAGUES } from './baseball.js';
import { BASKETBALL_LEAGUES } from './basketball.js';
import { FOOTBALL_LEAGUES } from './football.js';
import { HOCKEY_LEAGUES } from './hockey.js';
import type { League } from './league.js';

export type { League };

export const LEAGUES: Record<Sport, League> = {
  ...FOOTBALL_LEAGUES,
  ...BASKETBALL_LEAGUES,
  ...BASEBALL_LEAGUES,
  ...HOCKEY_LEAGUES,
};

/** The moment after which a season's documents no longer change. */
export function seasonEnd(league: League, year: number): Date {
  return new Date(Date.UTC(year, league.months.isOver));
}

/** The season under way, or the last one during an off-season. */
export function currentSeasonYear(league: League, now: Date): number {
  const next = now.getUTCFullYear() + 1;
  return [next, next - 1].find((year) => Date.UTC(year, league.months.opens) <= now.getTime()) ?? next - 2;
}

/** True when asking a season's teams for these people would give another season's. */
export function listsOtherPeople(sport: Sport, type: DocumentType, seasonYear: number, now: Date): boolean {
  return LEAGUES[sport].listsTodays.includes(type) && seasonYear !== currentSeasonYear(LEAGUES[sport], now);
}

/** The first is the default. */
export function scopesOf(league: League): Scope[] {
  return league.divisions ? ['Fbs', 'Fcs', 'All'] : ['All'];
}

/** The first is the default. */
export const detailsOf = (league: League): Detail[] =>
  league.hasFullDetail ? ['full', 'summary'] : ['summary'];
