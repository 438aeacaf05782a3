import type { DocumentType, Scope, Sport } from '@sluice/contracts';

/** All that differs between leagues. The pipeline itself is the same for each. */
export interface League {
  sport: Sport;
  path: string;
  sitePath: string;
  /** A season's games are listed week by week, or else by this many months from its opening. */
  scoreboardMonths?: number;
  firstYear: number;
  /** The first month of a season and the first after it, from January of the year that names it (January is 0). */
  months: { opens: number; isOver: number };
  /** The groups that hold each scope's teams. A league without them has only the scope `All`. */
  divisions?: Record<Exclude<Scope, 'All'>, string>;
  /** The types that its teams list with today's people, whatever the year. */
  listsTodays: DocumentType[];
  /** Sizes for estimates. Nothing else depends on them. */
  typical: {
    teams: Partial<Record<Scope, number>>;
    venues: number;
    weeks: number;
    /** Documents about its conferences and divisions. */
    groups: number;
    gamesPerTeam: number;
    athletesPerTeam: number;
    playersPerGame: number;
  };
}

export const LEAGUES: Record<Sport, League> = {
  FootballNcaa: {
    sport: 'FootballNcaa',
    path: '/v2/sports/football/leagues/college-football',
    sitePath: '/apis/site/v2/sports/football/college-football',
    listsTodays: ['CoachSeason'],
    firstYear: 1869,
    months: { opens: 6, isOver: 13 },
    divisions: { Fbs: '80', Fcs: '81' },
    typical: {
      teams: { Fbs: 145, Fcs: 130, All: 800 },
      venues: 900,
      weeks: 22,
      groups: 80,
      gamesPerTeam: 6.2,
      athletesPerTeam: 105,
      playersPerGame: 74,
    },
  },
  FootballNfl: {
    sport: 'FootballNfl',
    path: '/v2/sports/football/leagues/nfl',
    sitePath: '/apis/site/v2/sports/football/nfl',
    listsTodays: ['AthleteSeason', 'CoachSeason'],
    firstYear: 1920,
    months: { opens: 6, isOver: 14 },

    typical: {
      teams: { All: 32 },
      venues: 600,
      weeks: 28,
      groups: 23,
      gamesPerTeam: 10.5,
      athletesPerTeam: 90,
      playersPerGame: 70,
    },
  },
  BasketballNba: {
    sport: 'BasketballNba',
    path: '/v2/sports/basketball/leagues/nba',
    sitePath: '/apis/site/v2/sports/basketball/nba',
    // The seasons of 2020 and 2021 ran into October and July.
    scoreboardMonths: 13,
    listsTodays: [],
    firstYear: 1947,
    months: { opens: -3, isOver: 6 },
    typical: {
      teams: { All: 30 },
      venues: 600,
      weeks: 35,
      groups: 19,
      gamesPerTeam: 46,
      athletesPerTeam: 20,
      playersPerGame: 22,
    },
  },
  BaseballMlb: {
    sport: 'BaseballMlb',
    path: '/v2/sports/baseball/leagues/mlb',
    sitePath: '/apis/site/v2/sports/baseball/mlb',
    scoreboardMonths: 10,
    listsTodays: ['AthleteSeason'],
    firstYear: 1871,
    months: { opens: 1, isOver: 11 },
    typical: {
      teams: { All: 30 },
      venues: 300,
      weeks: 38,
      groups: 19,
      gamesPerTeam: 98,
      athletesPerTeam: 80,
      playersPerGame: 30,
    },
  },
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

export function scopesOf(league: League): Scope[] {
  return league.divisions ? ['Fbs', 'Fcs', 'All'] : ['All'];
}
