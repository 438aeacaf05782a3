import { SqlMigration } from '@sluice/platform/database';

const KEY = 'text COLLATE "C"';
const ID_COLUMNS =
  'shooter assister second_assister blocker goalie batter pitcher on_first on_second on_third'.split(' ');

/** A player's id and name, under his role. */
const named = (...roles: string[]) =>
  roles.map((role) => `${role}_id, ${role}.display_name AS ${role}`).join(', ');

/** The columns that start each view of plays, and the tables that they come from. `teamId` is the side that attacks. */
function playView(teamId: string, roles: string[], id = 'play.id') {
  const opponentId = `CASE ${teamId} WHEN home_team_id THEN away_team_id WHEN away_team_id THEN home_team_id END`;
  const teamAs = (alias: string, own: string) =>
    `LEFT JOIN team_seasons ${alias} ON (${alias}.sport, ${alias}.season_year, ${alias}.id) = (game.sport, game.season_year, ${own})`;
  return {
    columns: `play.sport, play.contest_id, ${id} AS id, game.season_year, season_type_id, play.ordinal,
      ${teamId} AS team_id, team.display_name AS team, ${opponentId} AS opponent_id, opponent.display_name AS opponent,
      ${teamId} = home_team_id AS is_home, ${named(...roles)}`,
    from: `plays play JOIN contests game ON (game.sport, game.id) = (play.sport, play.contest_id)
      ${teamAs('team', teamId)} ${teamAs('opponent', opponentId)}
      ${roles.map((role) => `LEFT JOIN athletes ${role} ON (${role}.sport, ${role}.id) = (play.sport, ${role}_id)`).join(' ')}`,
  };
}

const BATTING_TEAM = `CASE inning_half WHEN 'Top' THEN away_team_id WHEN 'Bottom' THEN home_team_id END`;
const BASKETBALL = playView('offense_team_id', ['shooter', 'assister', 'blocker']);
const HOCKEY = playView('offense_team_id', ['shooter', 'assister', 'second_assister', 'goalie', 'blocker']);
const AT_BATS = playView(BATTING_TEAM, ['batter', 'pitcher'], 'coalesce(at_bat_id COLLATE "C", play.id)');
const PITCHES = playView(BATTING_TEAM, ['batter', 'pitcher']);

/** Who did what on the plays of basketball, baseball and hockey. `sluice rebuild` fills the columns. */
export class ShotsAndAtBatsMigration extends SqlMigration {
  readonly name = 'ShotsAndAtBats1800000061000';

  protected readonly script = `
    ALTER TABLE plays
      ${ID_COLUMNS.map((role) => `ADD ${role}_id ${KEY}`).join(', ')},
      ADD shot_result text, ADD shot_points integer, ADD shot_distance integer, ADD shot_type text, ADD strength text,
      ADD is_empty_net boolean, ADD is_shootout boolean, ADD outs_before integer, ADD at_bat_result text;
    DROP INDEX plays_to_rebuild;
    CREATE INDEX plays_to_rebuild ON plays (sport) WHERE offense_points IS NULL;

    CREATE VIEW basketball_shots AS
    SELECT ${BASKETBALL.columns}, play.period, clock_seconds, shot_result = 'made' AS is_made, shot_points AS points,
           shot_points = 1 AS is_free_throw, shot_distance AS distance, shot_x AS x, shot_y AS y, play.type, text,
           play.away_score, play.home_score
    FROM ${BASKETBALL.from} WHERE play.sport LIKE 'Basketball%' AND shot_result IS NOT NULL;

    CREATE VIEW baseball_at_bats AS
    SELECT ${AT_BATS.columns}, play.period AS inning, inning_half, outs_before, on_first_id, on_second_id, on_third_id,
           at_bat_result AS result, at_bat_result IN ('Single', 'Double', 'Triple', 'Home Run') AS is_hit,
           offense_points AS runs, pitch_number AS pitches, text, play.away_score, play.home_score
    FROM ${AT_BATS.from} WHERE play.sport LIKE 'Baseball%' AND at_bat_result IS NOT NULL;

    CREATE VIEW baseball_pitches AS
    SELECT ${PITCHES.columns}, at_bat_id, play.period AS inning, inning_half, outs_before AS outs, balls, strikes, pitch_number,
           pitch_type, pitch_velocity AS velocity, pitch_x AS x, pitch_y AS y, play.type AS result
    FROM ${PITCHES.from} WHERE play.sport LIKE 'Baseball%' AND kind = 'pitch';

    CREATE VIEW hockey_shots AS
    SELECT ${HOCKEY.columns}, play.period, clock_seconds AS elapsed_seconds, shot_result AS result, shot_result = 'goal' AS is_goal,
           shot_result IN ('goal', 'saved') AS is_on_goal, strength, is_empty_net, is_shootout, shot_type,
           shot_distance AS distance, shot_x AS x, shot_y AS y, text, play.away_score, play.home_score
    FROM ${HOCKEY.from} WHERE play.sport LIKE 'Hockey%' AND shot_result IS NOT NULL;

    CREATE VIEW hockey_goals AS
    SELECT sport, contest_id, id, season_year, season_type_id, ordinal, team_id, team, opponent_id, opponent, is_home,
           shooter_id AS scorer_id, shooter AS scorer, assister_id, assister, second_assister_id, second_assister,
           period, elapsed_seconds, strength, is_empty_net, shot_type, distance, x, y, text, away_score, home_score
    FROM hockey_shots WHERE is_goal AND NOT is_shootout;`;
}
