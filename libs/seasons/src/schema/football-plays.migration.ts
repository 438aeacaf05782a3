import { SqlMigration } from '@sluice/platform/database';

const KEY = 'text COLLATE "C"';
const IS_FOOTBALL = `sport IN ('FootballNcaa', 'FootballNfl')`;
const IS_ATTEMPT = `kind IN ('rush', 'pass', 'sack')`;

const teamAs = (alias: string, id: string, of = 'game') =>
  `LEFT JOIN team_seasons ${alias} ON (${alias}.sport, ${alias}.season_year, ${alias}.id) = (${of}.sport, ${of}.season_year, ${id})`;
const athleteAs = (alias: string) =>
  `LEFT JOIN athletes ${alias} ON (${alias}.sport, ${alias}.id) = (play.sport, ${alias}_id)`;
const chanceAs = (alias: string, playId: string) =>
  `LEFT JOIN win_probabilities ${alias} ON (${alias}.sport, ${alias}.contest_id, ${alias}.play_id) = (play.sport, play.contest_id, ${playId})`;
const rivalOf = (teamId: string) =>
  `CASE ${teamId} WHEN home_team_id THEN away_team_id WHEN away_team_id THEN home_team_id END`;
const offenseChance = (alias: string) =>
  `CASE offense_team_id WHEN home_team_id THEN ${alias}.home_win_probability
        WHEN away_team_id THEN 1 - ${alias}.home_win_probability - coalesce(${alias}.tie_probability, 0) END`;

/** A player's columns for one of his three roles. */
const totalsOf = (role: string, plural: string) => `
  count(*) FILTER (WHERE role = '${role}')::integer AS ${plural},
  sum(yards_gained) FILTER (WHERE role = '${role}')::integer AS ${role}_yards,
  sum(epa) FILTER (WHERE role = '${role}') AS ${role}_epa,
  avg(epa) FILTER (WHERE role = '${role}') AS epa_per_${role},
  avg(is_success::integer::float8) FILTER (WHERE role = '${role}') AS ${role}_success_rate`;

/** The best reading of each football play, and the views and ratings that follow from it. `sluice rebuild` fills them. */
export class FootballPlaysMigration extends SqlMigration {
  readonly name = 'FootballPlays1800000060000';

  protected readonly script = `
    ALTER TABLE drives ADD outcome text;
    ALTER TABLE plays
      ADD previous_play_id ${KEY}, ADD clean_period integer, ADD clean_down integer, ADD clean_distance integer,
      ADD yards_to_goal integer, ADD yards_gained integer, ADD offense_points integer,
      ADD passer_id ${KEY}, ADD rusher_id ${KEY}, ADD receiver_id ${KEY},
      ADD is_completion boolean, ADD is_interception boolean, ADD is_fumble_lost boolean, ADD is_touchdown boolean,
      ADD is_first_down boolean, ADD is_dropback boolean, ADD is_kneel boolean, ADD is_clock_stale boolean;

    -- Until a rebuild, the view shows what it showed before.
    UPDATE plays SET clean_period = old.period, clean_down = old.down, clean_distance = old.distance, yards_to_goal = old.yards_to_goal
    FROM football_plays old WHERE (old.sport, old.contest_id, old.id) = (plays.sport, plays.contest_id, plays.id);
    CREATE INDEX plays_to_rebuild ON plays (sport) WHERE ${IS_FOOTBALL} AND offense_points IS NULL;

    CREATE TABLE team_ratings (
      sport ${KEY}, season_year integer, team_id ${KEY}, games integer NOT NULL,
      offense double precision NOT NULL, defense double precision NOT NULL, net double precision NOT NULL,
      PRIMARY KEY (sport, season_year, team_id),
      FOREIGN KEY (sport, season_year, team_id) REFERENCES team_seasons ON DELETE CASCADE);

    CREATE OR REPLACE VIEW football_plays AS
    SELECT play.sport, play.contest_id, play.id, game.season_year, season_type_id, week, play.ordinal, drive_id,
           clean_period AS period, clock_seconds, offense_team_id, offense.display_name AS offense,
           ${rivalOf('offense_team_id')} AS defense_team_id, defense.display_name AS defense,
           clean_down AS down, clean_distance AS distance, yards_to_goal, score_difference, kind, play.type, text,
           coalesce(yards_gained, yards) AS yards, is_scoring_play, is_success, expected_points, epa, after.home_win_probability,
           yards_gained, offense_points, passer_id, passer.display_name AS passer, rusher_id, rusher.display_name AS rusher,
           receiver_id, receiver.display_name AS receiver, kind = 'penalty' AS is_no_play, is_completion, is_interception,
           is_fumble_lost, is_touchdown, is_first_down, is_dropback, is_kneel, is_clock_stale,
           before.home_win_probability AS home_win_probability_before, ${offenseChance('before')} AS win_probability_before,
           ${offenseChance('after')} - ${offenseChance('before')} AS wpa
    FROM plays play JOIN contests game ON (game.sport, game.id) = (play.sport, play.contest_id)
    ${teamAs('offense', 'offense_team_id')} ${teamAs('defense', rivalOf('offense_team_id'))}
    ${athleteAs('passer')} ${athleteAs('rusher')} ${athleteAs('receiver')}
    ${chanceAs('after', 'play.id')} ${chanceAs('before', 'previous_play_id')}
    WHERE play.${IS_FOOTBALL} AND kind IS DISTINCT FROM 'repeat';

    CREATE VIEW football_drives AS
    SELECT game.*, offense.display_name AS offense, defense.display_name AS defense
    FROM (SELECT drive.sport, drive.contest_id, drive.id, season_year, season_type_id, week, drive.sequence_number,
                 drive.team_id AS offense_team_id, ${rivalOf('drive.team_id')} AS defense_team_id,
                 start_period, start_clock_seconds, elapsed_seconds, outcome AS result,
                 (array_agg(yards_to_goal ORDER BY ordinal))[1] AS start_yards_to_goal,
                 count(*) FILTER (WHERE ${IS_ATTEMPT})::integer AS plays, sum(yards_gained)::integer AS yards_gained,
                 sum(CASE WHEN offense_points < 0 THEN 0 ELSE offense_points END)::integer AS points,
                 sum(CASE WHEN offense_points > 0 THEN 0 ELSE -offense_points END)::integer AS points_allowed, sum(epa) AS epa
          FROM drives drive JOIN contests ON (contests.sport, contests.id) = (drive.sport, drive.contest_id)
          LEFT JOIN plays play ON (play.sport, play.contest_id, play.drive_id, play.offense_team_id)
                                = (drive.sport, drive.contest_id, drive.id, drive.team_id) AND yards_to_goal IS NOT NULL
          GROUP BY drive.sport, drive.contest_id, drive.id, season_year, season_type_id, week, home_team_id, away_team_id) game
    ${teamAs('offense', 'offense_team_id')} ${teamAs('defense', 'defense_team_id')};

    -- A scramble is a dropback and a carry. A kneel is neither, and nor is a spike.
    CREATE VIEW football_player_seasons AS
    SELECT totals.*, athletes.display_name AS athlete, team.display_name AS team
    FROM (SELECT play.sport, season_year, athlete_id, offense_team_id AS team_id, count(DISTINCT contest_id)::integer AS games,
                 ${totalsOf('dropback', 'dropbacks')}, ${totalsOf('carry', 'carries')}, ${totalsOf('target', 'targets')},
                 count(*) FILTER (WHERE role = 'target' AND is_completion)::integer AS receptions
          FROM plays play JOIN contests game ON (game.sport, game.id) = (play.sport, play.contest_id)
          CROSS JOIN LATERAL (VALUES ('dropback', CASE WHEN is_dropback THEN coalesce(passer_id, rusher_id) END),
                                     ('carry', CASE WHEN NOT is_kneel THEN rusher_id END),
                                     ('target', receiver_id)) part (role, athlete_id)
          WHERE athlete_id IS NOT NULL AND game.is_completed AND coalesce(season_type_id, '2') NOT IN ('1', '4')
          GROUP BY 1, 2, 3, 4) totals
    LEFT JOIN athletes ON (athletes.sport, athletes.id) = (totals.sport, athlete_id)
    ${teamAs('team', 'team_id', 'totals')};`;
}
