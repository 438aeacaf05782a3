/** The games that Sluice can read. Each is played by one league or more. */
export const GAMES = ['football', 'basketball', 'baseball', 'hockey'] as const;
export type Game = (typeof GAMES)[number];

/** Each league's value of `sport`, and its name for people. */
export const SPORT_NAMES = {
  FootballNcaa: 'College football',
  FootballNfl: 'NFL',
  BasketballNba: 'NBA',
  BasketballWnba: 'WNBA',
  BasketballNcaaMen: "Men's college basketball",
  BasketballNcaaWomen: "Women's college basketball",
  BaseballMlb: 'MLB',
  HockeyNhl: 'NHL',
} satisfies Record<`${Capitalize<Game>}${string}`, string>;
export type Sport = keyof typeof SPORT_NAMES;
export const SPORTS = Object.keys(SPORT_NAMES) as Sport[];

export const PROVIDERS = ['Espn'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const SHAPES = ['Auto', 'Index', 'Leaf'] as const;
export type Shape = (typeof SHAPES)[number];

export const SCOPES = ['Fbs', 'Fcs', 'All'] as const;
export type Scope = (typeof SCOPES)[number];

export const PACINGS = ['Fixed', 'Adaptive'] as const;
export type Pacing = (typeof PACINGS)[number];

/** `summary` reads a game in one request to the site API. `full` adds all that the core API has. */
export const DETAILS = ['summary', 'full'] as const;
export type Detail = (typeof DETAILS)[number];

export const CORE_TIERS = ['season', 'venue', 'teamSeason', 'athleteSeason'] as const;
export const OPTIONAL_TIERS = ['coachSeason', 'groupSeason', 'ranking', 'playerGameStatistics'] as const;
export const TIERS = [...CORE_TIERS, ...OPTIONAL_TIERS] as const;
export type OptionalTier = (typeof OPTIONAL_TIERS)[number];
export type Tier = (typeof TIERS)[number];

/** A run of one document has the single tier `document`. */
export const RUN_TIERS = [...TIERS, 'document'] as const;
export type RunTier = (typeof RUN_TIERS)[number];

export const RUN_KINDS = ['season', 'document', 'recurring'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const RUN_STATES = ['running', 'paused', 'completed', 'cancelled', 'rolledBack'] as const;
export type RunState = (typeof RUN_STATES)[number];

export type TierState = 'scheduled' | 'sourcing' | 'sourced' | 'completed';

export const DOCUMENT_TYPES = [
  'Season',
  'SeasonType',
  'SeasonWeeks',
  'SeasonWeek',
  'Venue',
  'Franchise',
  'TeamSeason',
  'TeamSchedule',
  'Event',
  'EventCompetition',
  'EventStatus',
  'EventScore',
  'EventLineScores',
  'EventTeamStatistics',
  'EventRoster',
  'EventDrives',
  'EventPlays',
  'Athlete',
  'AthleteSeason',
  'CoachSeason',
  'GroupSeason',
  'GroupChildren',
  'GroupTeams',
  'Ranking',
  'RankingWeek',
  'PlayerGameStatistics',
  'Scoreboard',
  'EventSummary',
  'EventOdds',
  'EventProbabilities',
  'Other',
] as const;
export type DocumentType = (typeof DOCUMENT_TYPES)[number];

/** An enum value as routing keys spell it: `TeamSeason` is `team-season`. */
export function kebabCase(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase();
}
