import type { Random } from '../../random.js';

export const SPORTS = ['FootballNcaa', 'FootballNfl', 'BasketballNba', 'BaseballMlb'] as const;
export type SimulatedSport = (typeof SPORTS)[number];

interface GameRules {
  name: 'football' | 'basketball' | 'baseball';
  periods: number;
  periodName: string;
  /** Absent in a game with no clock. */
  periodSeconds?: number;
  hasDrives: boolean;
  positions: readonly (readonly [abbreviation: string, name: string])[];
  statistics: Readonly<Record<string, readonly string[]>>;
  playNames: { plain: readonly string[]; scoring: string };
  /** The points that each play of one possession scores. */
  scorePlays(random: Random, plays: number): number[];
}

export interface League {
  sport: SimulatedSport;
  slug: string;
  id: string;
  name: string;
  uid: string;
  rules: GameRules;
  isCollege: boolean;
  /** The regular season's first day. Basketball names a season for the year in which it ends. */
  opening: { yearOffset: number; month: number; day: number };
  hasPlayIn?: boolean;
  /** The group that holds a college league's top division. */
  topGroupId?: string;
  /** The year in which the FCS played in the spring, under a season type of its own. */
  springYear?: number;
  /** Its calendar lists the days without games, and not those with some. */
  listsDaysOff?: boolean;
  /** The lists of a team that answer with today's people, whatever the year. */
  listsTodays?: ('athletes' | 'coaches')[];
}

const FOOTBALL: GameRules = {
  name: 'football',
  periods: 4,
  periodName: 'Quarter',
  periodSeconds: 900,
  hasDrives: true,
  positions: [
    ['WR', 'Wide Receiver'],
    ['QB', 'Quarterback'],
    ['RB', 'Running Back'],
    ['LB', 'Linebacker'],
    ['CB', 'Cornerback'],
    ['PK', 'Place Kicker'],
  ],
  statistics: {
    general: ['fumblesLost'],
    rushing: ['rushingAttempts', 'rushingYards'],
    receiving: ['receptions', 'receivingYards'],
    passing: ['completions', 'passingAttempts', 'passingYards', 'interceptions', 'netPassingYards', 'sacks'],
    defensive: ['interceptions', 'totalTackles', 'sacks'],
  },
  playNames: { plain: ['Rush', 'Pass Reception', 'Pass Incompletion', 'Sack'], scoring: 'Scoring Play' },
  scorePlays: (random, plays) => [...Array<number>(plays - 1).fill(0), random.pick([0, 0, 0, 3, 7, 7])],
};

const BASKETBALL: GameRules = {
  name: 'basketball',
  periods: 4,
  periodName: 'Quarter',
  periodSeconds: 720,
  hasDrives: false,
  positions: [
    ['PG', 'Point Guard'],
    ['SF', 'Small Forward'],
    ['C', 'Center'],
  ],
  statistics: {
    general: ['rebounds', 'fouls', 'minutes'],
    offensive: ['assists', 'fieldGoalsMade', 'turnovers'],
    defensive: ['blocks', 'steals', 'rebounds'],
  },
  playNames: { plain: ['Defensive Rebound', 'Personal Foul', 'Bad Pass'], scoring: 'Jump Shot' },
  scorePlays: (random, plays) => Array.from({ length: plays }, () => random.pick([0, 0, 1, 2, 2, 3])),
};

const BASEBALL: GameRules = {
  name: 'baseball',
  periods: 9,
  periodName: 'Inning',
  hasDrives: false,
  positions: [
    ['SP', 'Starting Pitcher'],
    ['C', 'Catcher'],
    ['SS', 'Shortstop'],
    ['RF', 'Right Fielder'],
  ],
  statistics: {
    batting: ['atBats', 'hits', 'strikeouts'],
    pitching: ['pitches', 'walks', 'strikeouts'],
    fielding: ['errors', 'putouts', 'assists'],
  },
  playNames: { plain: ['Ball', 'Strike Looking', 'Ground Out', 'Single'], scoring: 'Home Run' },
  scorePlays: (random, plays) => Array.from({ length: plays }, () => (random.next() < 0.06 ? 1 : 0)),
};

export const LEAGUES: readonly League[] = [
  {
    sport: 'FootballNcaa',
    slug: 'college-football',
    id: '23',
    name: 'NCAA - Football',
    uid: 's:20~l:23',
    rules: FOOTBALL,
    isCollege: true,
    opening: { yearOffset: 0, month: 8, day: 24 },
    listsTodays: ['coaches'],
    springYear: 2020,
    topGroupId: '80',
  },
  {
    sport: 'FootballNfl',
    slug: 'nfl',
    id: '28',
    name: 'National Football League',
    uid: 's:20~l:28',
    rules: FOOTBALL,
    isCollege: false,
    opening: { yearOffset: 0, month: 9, day: 7 },
    listsTodays: ['athletes', 'coaches'],
  },
  {
    sport: 'BasketballNba',
    slug: 'nba',
    id: '46',
    name: 'National Basketball Association',
    uid: 's:40~l:46',
    rules: BASKETBALL,
    isCollege: false,
    opening: { yearOffset: -1, month: 10, day: 22 },
    hasPlayIn: true,
  },
  {
    sport: 'BaseballMlb',
    slug: 'mlb',
    id: '10',
    name: 'Major League Baseball',
    uid: 's:1~l:10',
    rules: BASEBALL,
    isCollege: false,
    opening: { yearOffset: 0, month: 3, day: 25 },
    listsTodays: ['athletes'],
    listsDaysOff: true,
  },
];

export function leaguePath(league: League): string {
  return `/v2/sports/${league.rules.name}/leagues/${league.slug}`;
}

export const sitePath = (league: League) => `/apis/site/v2/sports/${league.rules.name}/${league.slug}`;
