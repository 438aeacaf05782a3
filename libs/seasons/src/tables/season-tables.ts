import type { DocumentType } from '@sluice/contracts';
import type { EntityClass } from '@sluice/platform/database';
import { getMetadataArgsStorage } from 'typeorm';
import { Season, SeasonType, SeasonWeek } from './calendar.entity.js';
import {
  Competitor,
  Contest,
  LineScore,
  PlayerGameStatistic,
  RosterEntry,
  TeamGameStatistic,
} from './game.entity.js';
import { Athlete, AthleteSeason, CoachSeason } from './people.entity.js';
import { Drive, Play } from './play.entity.js';
import type { Row, SeasonRow } from './season-row.js';
import { Franchise, GroupSeason, GroupTeam, Ranking, TeamSeason, Venue } from './team.entity.js';

export interface SeasonTable {
  entity: EntityClass<SeasonRow>;
  /** A condition that picks one season's rows, given its sport as $1 and its year as $2. */
  ofSeason: string;
}

const BY_YEAR = 'season_year = $2';
const BY_CONTEST = 'contest_id = ANY(ARRAY(SELECT id FROM contests WHERE sport = $1 AND season_year = $2))';
const usedBy = (table: string, column: string) =>
  `id IN (SELECT ${column} FROM ${table} WHERE sport = $1 AND ${BY_YEAR})`;

/** Each table comes after those that it refers to. */
export const SEASON_TABLES = {
  seasons: { entity: Season, ofSeason: 'year = $2' },
  season_types: { entity: SeasonType, ofSeason: BY_YEAR },
  season_weeks: { entity: SeasonWeek, ofSeason: BY_YEAR },
  venues: { entity: Venue, ofSeason: '$2::integer IS NOT NULL' },
  franchises: { entity: Franchise, ofSeason: usedBy('team_seasons', 'franchise_id') },
  team_seasons: { entity: TeamSeason, ofSeason: BY_YEAR },
  contests: { entity: Contest, ofSeason: BY_YEAR },
  competitors: { entity: Competitor, ofSeason: BY_YEAR },
  line_scores: { entity: LineScore, ofSeason: BY_CONTEST },
  team_game_statistics: { entity: TeamGameStatistic, ofSeason: BY_CONTEST },
  roster_entries: { entity: RosterEntry, ofSeason: BY_CONTEST },
  player_game_statistics: { entity: PlayerGameStatistic, ofSeason: BY_CONTEST },
  drives: { entity: Drive, ofSeason: BY_CONTEST },
  plays: { entity: Play, ofSeason: BY_CONTEST },
  athletes: { entity: Athlete, ofSeason: usedBy('athlete_seasons', 'athlete_id') },
  athlete_seasons: { entity: AthleteSeason, ofSeason: BY_YEAR },
  coach_seasons: { entity: CoachSeason, ofSeason: BY_YEAR },
  group_seasons: { entity: GroupSeason, ofSeason: BY_YEAR },
  group_teams: { entity: GroupTeam, ofSeason: BY_YEAR },
  rankings: { entity: Ranking, ofSeason: BY_YEAR },
} satisfies Record<string, SeasonTable>;

export type SeasonTableName = keyof typeof SEASON_TABLES;

export const SEASON_TABLE_NAMES = Object.keys(SEASON_TABLES) as SeasonTableName[];

export type RowOf<Table extends SeasonTableName> = Row<InstanceType<(typeof SEASON_TABLES)[Table]['entity']>>;

/** The properties of a table's primary key, after `sport`. */
export function keyOf(table: SeasonTableName): string[] {
  const columns = getMetadataArgsStorage().filterColumns(SEASON_TABLES[table].entity);
  return columns.filter(({ options }) => options.primary).map(({ propertyName }) => propertyName);
}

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
