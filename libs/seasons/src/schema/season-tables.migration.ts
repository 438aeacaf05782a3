import { sampleLightly, SqlMigration } from '@sluice/platform/database';

const TO_SEASON = 'FOREIGN KEY (sport, season_year) REFERENCES seasons';
const TO_VENUE = 'FOREIGN KEY (sport, venue_id) REFERENCES venues';
const TO_TEAM = 'FOREIGN KEY (sport, season_year, team_id) REFERENCES team_seasons';
const TO_CONTEST = 'FOREIGN KEY (sport, contest_id) REFERENCES contests ON DELETE CASCADE';

// Keys are compared byte by byte, which is several times quicker than by language rules.
const KEY = 'text COLLATE "C"';
const SOURCE = `document_id ${KEY}`;
const PLACEHOLDER = 'is_placeholder boolean NOT NULL DEFAULT false';
const TABLES_OF_MANY_ROWS_A_GAME = [
  'team_game_statistics',
  'roster_entries',
  'player_game_statistics',
  'plays',
];

/** The tables that season-producer fills. */
export class SeasonTablesMigration extends SqlMigration {
  readonly name = 'SeasonTables1798000001100';

  protected readonly script = `
    CREATE TABLE seasons (
      sport ${KEY}, year integer, display_name text, start_date timestamptz, end_date timestamptz,
      ${PLACEHOLDER}, ${SOURCE},
      PRIMARY KEY (sport, year));

    CREATE TABLE season_types (
      sport ${KEY}, season_year integer, id ${KEY}, name text, abbreviation text, slug text,
      start_date timestamptz, end_date timestamptz, ${PLACEHOLDER}, ${SOURCE},
      PRIMARY KEY (sport, season_year, id), ${TO_SEASON});

    CREATE TABLE season_weeks (
      sport ${KEY}, season_year integer, season_type_id ${KEY}, number integer, label text,
      start_date timestamptz, end_date timestamptz, ${SOURCE},
      PRIMARY KEY (sport, season_year, season_type_id, number),
      FOREIGN KEY (sport, season_year, season_type_id) REFERENCES season_types);

    CREATE TABLE venues (
      sport ${KEY}, id ${KEY}, name text, city text, state text, zip_code text, country text, capacity integer,
      is_grass boolean, is_indoor boolean, ${PLACEHOLDER}, ${SOURCE},
      PRIMARY KEY (sport, id));

    CREATE TABLE franchises (
      sport ${KEY}, id ${KEY}, display_name text, location text, name text, abbreviation text, slug text,
      color text, is_active boolean, venue_id ${KEY}, ${PLACEHOLDER}, ${SOURCE},
      PRIMARY KEY (sport, id), ${TO_VENUE});

    CREATE TABLE team_seasons (
      sport ${KEY}, season_year integer, id ${KEY}, display_name text, location text, name text,
      abbreviation text, slug text, color text, is_active boolean, is_all_star boolean,
      franchise_id ${KEY}, venue_id ${KEY}, group_id ${KEY}, ${PLACEHOLDER}, ${SOURCE},
      PRIMARY KEY (sport, season_year, id), ${TO_SEASON}, ${TO_VENUE},
      FOREIGN KEY (sport, franchise_id) REFERENCES franchises);

    CREATE TABLE contests (
      sport ${KEY}, id ${KEY}, season_year integer, season_type_id ${KEY}, week integer, name text,
      short_name text, start_time timestamptz, is_time_valid boolean, venue_id ${KEY},
      home_team_id ${KEY}, away_team_id ${KEY}, home_score integer, away_score integer, winner_team_id ${KEY},
      status text, state text, is_completed boolean, period integer, attendance integer,
      is_neutral_site boolean, is_conference_game boolean, type text, note text, ${PLACEHOLDER}, ${SOURCE},
      PRIMARY KEY (sport, id), ${TO_SEASON}, ${TO_VENUE});
    CREATE INDEX contests_season ON contests (sport, season_year, start_time);

    CREATE TABLE competitors (
      sport ${KEY}, contest_id ${KEY}, home_away ${KEY}, season_year integer, team_id ${KEY},
      score integer, is_winner boolean, rank integer, reported_score integer, reported_winner boolean, ${SOURCE},
      PRIMARY KEY (sport, contest_id, home_away), ${TO_CONTEST}, ${TO_TEAM});
    CREATE INDEX competitors_team ON competitors (sport, season_year, team_id);

    CREATE TABLE line_scores (
      sport ${KEY}, contest_id ${KEY}, team_id ${KEY}, period integer, score integer, ${SOURCE},
      PRIMARY KEY (sport, contest_id, team_id, period), ${TO_CONTEST});

    CREATE TABLE team_game_statistics (
      sport ${KEY}, contest_id ${KEY}, team_id ${KEY}, category ${KEY}, name ${KEY},
      value double precision, display_value text, ${SOURCE},
      PRIMARY KEY (sport, contest_id, team_id, category, name), ${TO_CONTEST});

    -- No key to athletes: their tier comes later, and games must not wait for it.
    CREATE TABLE roster_entries (
      sport ${KEY}, contest_id ${KEY}, team_id ${KEY}, athlete_id ${KEY}, display_name text, jersey text,
      position_id text, is_starter boolean, did_not_play boolean, ${SOURCE},
      PRIMARY KEY (sport, contest_id, team_id, athlete_id), ${TO_CONTEST});

    CREATE TABLE player_game_statistics (
      sport ${KEY}, contest_id ${KEY}, team_id ${KEY}, athlete_id ${KEY}, category ${KEY}, name ${KEY},
      value double precision, display_value text, ${SOURCE},
      PRIMARY KEY (sport, contest_id, team_id, athlete_id, category, name), ${TO_CONTEST});

    CREATE TABLE drives (
      sport ${KEY}, contest_id ${KEY}, id ${KEY}, sequence_number integer, team_id ${KEY}, description text,
      result text, is_score boolean, yards integer, offensive_plays integer, elapsed_seconds double precision,
      start_period integer, start_clock_seconds double precision, start_yard_line integer,
      end_period integer, end_clock_seconds double precision, end_yard_line integer, ${SOURCE},
      PRIMARY KEY (sport, contest_id, id), ${TO_CONTEST});

    CREATE TABLE plays (
      sport ${KEY}, contest_id ${KEY}, id ${KEY}, drive_id ${KEY}, ordinal integer, sequence_number bigint,
      team_id ${KEY}, type_id text, type text, text text, period integer, clock_seconds double precision,
      away_score integer, home_score integer, is_scoring_play boolean, score_value integer,
      down integer, distance integer, yard_line integer, yards_to_endzone integer, yards integer,
      wallclock timestamptz, participants jsonb, ${SOURCE},
      PRIMARY KEY (sport, contest_id, id), ${TO_CONTEST});

    CREATE TABLE athletes (
      sport ${KEY}, id ${KEY}, display_name text, first_name text, last_name text, date_of_birth date,
      birth_city text, birth_state text, birth_country text, as_of_season integer, ${SOURCE},
      PRIMARY KEY (sport, id));

    CREATE TABLE athlete_seasons (
      sport ${KEY}, season_year integer, athlete_id ${KEY}, team_id ${KEY}, jersey text, position_id text,
      position text, height_inches double precision, weight_pounds double precision, experience_years integer,
      experience text, status text, ${SOURCE},
      PRIMARY KEY (sport, season_year, athlete_id), ${TO_SEASON}, ${TO_TEAM},
      FOREIGN KEY (sport, athlete_id) REFERENCES athletes);
    CREATE INDEX athlete_seasons_athlete ON athlete_seasons (sport, athlete_id);

    CREATE TABLE coach_seasons (
      sport ${KEY}, season_year integer, coach_id ${KEY}, team_id ${KEY}, first_name text, last_name text, ${SOURCE},
      PRIMARY KEY (sport, season_year, coach_id), ${TO_SEASON}, ${TO_TEAM});

    CREATE TABLE group_seasons (
      sport ${KEY}, season_year integer, id ${KEY}, name text, short_name text, abbreviation text,
      is_conference boolean, parent_id ${KEY}, ${SOURCE},
      PRIMARY KEY (sport, season_year, id), ${TO_SEASON});

    -- Groups and polls name teams outside the run's scope, so neither has a key to team_seasons.
    CREATE TABLE group_teams (
      sport ${KEY}, season_year integer, group_id ${KEY}, team_id ${KEY}, ${SOURCE},
      PRIMARY KEY (sport, season_year, group_id, team_id), ${TO_SEASON});

    CREATE TABLE rankings (
      sport ${KEY}, season_year integer, poll_id ${KEY}, season_type_id ${KEY}, week integer, team_id ${KEY},
      poll_name text, rank integer, previous_rank integer, points double precision, first_place_votes integer,
      record text, published_at timestamptz, ${SOURCE},
      PRIMARY KEY (sport, season_year, poll_id, season_type_id, week, team_id), ${TO_SEASON});

    ${TABLES_OF_MANY_ROWS_A_GAME.map(sampleLightly).join('\n')}`;
}
