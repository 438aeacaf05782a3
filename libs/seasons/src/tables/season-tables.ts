import type { DocumentType } from '@sluice/contracts';

export interface SeasonTable {
  /** The primary key, after `sport`. */
  key: readonly string[];
  /** A condition that picks one season's rows, given its sport as $1 and its year as $2. */
  ofSeason: string;
}

const BY_YEAR = 'season_year = $2';
const BY_CONTEST = 'contest_id = ANY(ARRAY(SELECT id FROM contests WHERE sport = $1 AND season_year = $2))';
const usedBy = (table: string, column: string) =>
  `id IN (SELECT ${column} FROM ${table} WHERE sport = $1 AND ${BY_YEAR})`;

/** Each table comes after those that it refers to. */
export const SEASON_TABLES = {
  seasons: { key: ['year'], ofSeason: 'year = $2' },
  season_types: { key: ['season_year', 'id'], ofSeason: BY_YEAR },
  season_weeks: { key: ['season_year', 'season_type_id', 'number'], ofSeason: BY_YEAR },
  venues: { key: ['id'], ofSeason: '$2::integer IS NOT NULL' },
  franchises: { key: ['id'], ofSeason: usedBy('team_seasons', 'franchise_id') },
  team_seasons: { key: ['season_year', 'id'], ofSeason: BY_YEAR },
  contests: { key: ['id'], ofSeason: BY_YEAR },
  competitors: { key: ['contest_id', 'home_away'], ofSeason: BY_YEAR },
  line_scores: { key: ['contest_id', 'team_id', 'period'], ofSeason: BY_CONTEST },
  team_game_statistics: { key: ['contest_id', 'team_id', 'category', 'name'], ofSeason: BY_CONTEST },
  roster_entries: { key: ['contest_id', 'team_id', 'athlete_id'], ofSeason: BY_CONTEST },
  player_game_statistics: {
    key: ['contest_id', 'team_id', 'athlete_id', 'category', 'name'],
    ofSeason: BY_CONTEST,
  },
  drives: { key: ['contest_id', 'id'], ofSeason: BY_CONTEST },
  plays: { key: ['contest_id', 'id'], ofSeason: BY_CONTEST },
  athletes: { key: ['id'], ofSeason: usedBy('athlete_seasons', 'athlete_id') },
  athlete_seasons: { key: ['season_year', 'athlete_id'], ofSeason: BY_YEAR },
  coach_seasons: { key: ['season_year', 'coach_id'], ofSeason: BY_YEAR },
  group_seasons: { key: ['season_year', 'id'], ofSeason: BY_YEAR },
  group_teams: { key: ['season_year', 'group_id', 'team_id'], ofSeason: BY_YEAR },
  rankings: { key: ['season_year', 'poll_id', 'season_type_id', 'week', 'team_id'], ofSeason: BY_YEAR },
} satisfies Record<string, SeasonTable>;

export type SeasonTableName = keyof typeof SEASON_TABLES;

export const SEASON_TABLE_NAMES = Object.keys(SEASON_TABLES) as SeasonTableName[];

/** The table whose rows a document is counted by. */
export const MAIN_TABLES: Partial<Record<DocumentType, SeasonTableName>> = {
  Season: 'seasons',
  SeasonWeek: 'season_weeks',
  Venue: 'venues',
  Franchise: 'franchises',
  TeamSeason: 'team_seasons',
  Event: 'competitors',
  EventLineScores: 'line_scores',
  EventTeamStatistics: 'team_game_statistics',
  EventRoster: 'roster_entries',
  EventDrives: 'plays',
  EventPlays: 'plays',
  AthleteSeason: 'athlete_seasons',
  CoachSeason: 'coach_seasons',
  GroupSeason: 'group_seasons',
  GroupTeams: 'group_teams',
  RankingWeek: 'rankings',
  PlayerGameStatistics: 'player_game_statistics',
};
