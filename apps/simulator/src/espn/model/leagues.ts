import type { Random } from '../../random.js';

export const SPORTS = [
  'FootballNcaa',
  'FootballNfl',
  'BasketballNba',
  'BaseballMlb',
  'BasketballWnba',
  'BasketballNcaaMen',
  'BasketballNcaaWomen',
  'HockeyNhl',
] as const;
export type SimulatedSport = (typeof SPORTS)[number];

interface GameRules {
  name: 'football' | 'basketball' | 'baseball' | 'hockey';
  periods: number;
  periodName: string;
  /** Absent in a game with no clock. */
  periodSeconds?: number;
  hasDrives: boolean;
  positions: readonly (readonly [abbreviation: string, name: string])[];
  statistics: Readonly<Record<string, readonly string[]>>;
  /** The points of the plays that end a tied game. */
  tieBreak: number[];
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
  /** It has the FBS, the FCS and lower divisions. */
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
  /** Its scoreboards give few games unless a group is named, and the postseason only under this one. */
  tournamentGroupId?: string;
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
  tieBreak: [0, 0, 3],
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
    offensive: [
      'fieldGoalsMade',
      'fieldGoalsAttempted',
      'freeThrowsMade',
      'freeThrowsAttempted',
      'threePointFieldGoalsMade',
      'threePointFieldGoalsAttempted',
      'assists',
      'points',
    ],
    general: ['rebounds', 'minutes'],
    defensive: ['blocks', 'steals'],
  },
  tieBreak: [0, 0, 3],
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
    batting: ['pitches', 'plateAppearances', 'hits', 'atBats', 'runs', 'homeRuns', 'RBIs'],
    pitching: ['pitches', 'strikeouts', 'earnedRuns'],
    fielding: ['errors', 'putouts'],
  },
  // A batter's turn is two plays: a pitch, and its result.
  tieBreak: [0, 1],
  scorePlays: (random, plays) =>
    Array.from({ length: plays >> 1 }, () => [0, random.next() < 0.12 ? 1 : 0]).flat(),
};

const HOCKEY: GameRules = {
  name: 'hockey',
  periods: 3,
  periodName: 'Period',
  periodSeconds: 1200,
  hasDrives: false,
  positions: [
    ['C', 'Center'],
    ['D', 'Defenseman'],
    ['G', 'Goaltender'],
  ],
  statistics: {
    skating: ['shotsTotal', 'blockedShots', 'hits', 'takeaways', 'goals', 'assists', 'ytdGoals'],
    goaltending: ['saves', 'shotsAgainst', 'goalsAgainst'],
  },
  tieBreak: [0, 0, 1],
  scorePlays: (random, plays) => Array.from({ length: plays }, () => (random.next() < 0.08 ? 1 : 0)),
};

const COLLEGE_BASKETBALL = {
  isCollege: false,
  // Its postseason then starts in mid-March, as the real one does.
  opening: { yearOffset: -1, month: 11, day: 24 },
  topGroupId: '50',
  tournamentGroupId: '100',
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
  {
    sport: 'BasketballWnba',
    slug: 'wnba',
    id: '59',
    name: "Women's National Basketball Association",
    uid: 's:40~l:59',
    rules: { ...BASKETBALL, periodSeconds: 600 },
    isCollege: false,
    opening: { yearOffset: 0, month: 5, day: 15 },
  },
  {
    ...COLLEGE_BASKETBALL,
    sport: 'BasketballNcaaMen',
    slug: 'mens-college-basketball',
    id: '41',
    name: "NCAA Men's Basketball",
    uid: 's:40~l:41',
    rules: { ...BASKETBALL, periods: 2, periodName: 'Half', periodSeconds: 1200 },
  },
  {
    ...COLLEGE_BASKETBALL,
    sport: 'BasketballNcaaWomen',
    slug: 'womens-college-basketball',
    id: '54',
    name: "NCAA Women's Basketball",
    uid: 's:40~l:54',
    rules: { ...BASKETBALL, periodSeconds: 600 },
  },
  {
    sport: 'HockeyNhl',
    slug: 'nhl',
    id: '90',
    name: 'National Hockey League',
    uid: 's:70~l:90',
    rules: HOCKEY,
    isCollege: false,
    opening: { yearOffset: -1, month: 10, day: 8 },
  },
];

export function leaguePath(league: League): string {
  return `/v2/sports/${league.rules.name}/leagues/${league.slug}`;
}

export const sitePath = (league: League) => `/apis/site/v2/sports/${league.rules.name}/${league.slug}`;
