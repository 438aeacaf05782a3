import { sampleLightly, SqlMigration } from '@sluice/platform/database';

const KEY = 'text COLLATE "C"';
const SOURCE = `document_id ${KEY}, summary_time timestamptz`;
const TO_CONTEST = 'FOREIGN KEY (sport, contest_id) REFERENCES contests ON DELETE CASCADE';
const DETAIL = `detail text NOT NULL DEFAULT 'full' CHECK (detail IN ('summary', 'full'))`;
const EARLIER_TABLES =
  `seasons season_types season_weeks venues franchises team_seasons contests competitors line_scores
  team_game_statistics roster_entries player_game_statistics drives plays athletes athlete_seasons coach_seasons
  group_seasons group_teams rankings`.split(/\s+/);

/** What the site API's summaries bring, and the columns of plays that were dropped. `sluice rebuild` fills them. */
export class GameSummariesMigration extends SqlMigration {
  readonly name = 'GameSummaries1799100000003';

  protected readonly script = `
    ALTER TABLE sourcing_runs ADD ${DETAIL};
    ALTER TABLE resource_index ADD ${DETAIL};
    ${EARLIER_TABLES.map((table) => `ALTER TABLE ${table} ADD summary_time timestamptz;`).join('\n')}
    ALTER TABLE contests ADD is_status_from_summary boolean NOT NULL DEFAULT false;
    ALTER TABLE competitors ADD is_score_from_summary boolean NOT NULL DEFAULT false;
    ALTER TABLE plays
      ADD kind text, ADD offense_team_id ${KEY}, ADD end_down integer, ADD end_distance integer,
      ADD end_yard_line integer, ADD end_yards_to_endzone integer, ADD end_team_id ${KEY}, ADD try_type text,
      ADD try_points integer, ADD score_difference integer, ADD is_success boolean,
      ADD expected_points double precision, ADD epa double precision, ADD inning_half text, ADD outs integer,
      ADD balls integer, ADD strikes integer, ADD at_bat_id text, ADD pitch_number integer, ADD pitch_type text,
      ADD pitch_velocity double precision, ADD pitch_x double precision, ADD pitch_y double precision,
      ADD alternative_type_id text, ADD alternative_type text, ADD shot_x double precision,
      ADD shot_y double precision;
    ${sampleLightly('plays')}

    CREATE TABLE odds (
      sport ${KEY}, contest_id ${KEY}, provider_id ${KEY}, provider text, details text, spread double precision,
      over_under double precision, over_odds double precision, under_odds double precision,
      home_money_line double precision, away_money_line double precision,
      home_spread_odds double precision, away_spread_odds double precision, ${SOURCE},
      PRIMARY KEY (sport, contest_id, provider_id), ${TO_CONTEST});

    CREATE TABLE win_probabilities (
      sport ${KEY}, contest_id ${KEY}, play_id ${KEY}, ordinal integer, home_win_probability double precision,
      tie_probability double precision, ${SOURCE},
      PRIMARY KEY (sport, contest_id, play_id), ${TO_CONTEST});
    ${sampleLightly('win_probabilities')}

    CREATE TABLE game_gaps (
      sport ${KEY}, contest_id ${KEY}, code ${KEY}, season_year integer, detail text NOT NULL,
      PRIMARY KEY (sport, contest_id, code), ${TO_CONTEST});

    -- A game was final as soon as it had a winner, though ESPN edits it for days.
    UPDATE document_addresses SET is_final = false FROM contests
    WHERE is_final AND contests.id = substring(uri from '/events/([0-9]+)') COLLATE "C"
      AND fetched_at < start_time + interval '7 days';`;
}
