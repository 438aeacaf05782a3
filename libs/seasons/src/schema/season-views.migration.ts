import { SqlMigration } from '@sluice/platform/database';

/** The preseason and the off-season's all-star games count toward nothing. */
const COUNTS = `game.is_completed AND coalesce(game.season_type_id, '2') NOT IN ('1', '4')`;
/** Rates, ratings and longest plays, which do not add up over games. */
const NOT_A_COUNT =
  'Pct|Percent|^avg|Avg|Average|Per[A-Z]|Ratio|Rating|QBR|^long|^largest|^(ERA|WHIP|OPS|BIPA|isolatedPower|innings)$|^(is|projected)[A-Z]|WARBR';

const teamAs = (alias: string, of: string, id: string) =>
  `LEFT JOIN team_seasons ${alias} ON (${alias}.sport, ${alias}.season_year, ${alias}.id) = (${of}.sport, ${of}.season_year, ${id})`;
const conferenceAs = (alias: string, id: string) =>
  `LEFT JOIN team_conferences ${alias} ON (${alias}.sport, ${alias}.season_year, ${alias}.team_id) = (game.sport, game.season_year, ${id})`;

const GROUPS_OF_TEAM = `
  SELECT * FROM group_seasons g WHERE (g.sport, g.season_year) = (t.sport, t.season_year) AND g.id = ANY(member.ids)`;

/** Views for analysts, with names beside ids. */
export class SeasonViewsMigration extends SqlMigration {
  readonly name = 'SeasonViews1799100000004';

  protected readonly script = `
    CREATE INDEX group_teams_team ON group_teams (sport, season_year, team_id);

    -- A team names its lowest group, and groups list their teams. Either may be all that is known.
    CREATE VIEW team_conferences AS
    SELECT t.sport, t.season_year, t.id AS team_id, t.display_name AS team, conference.id AS conference_id,
           conference.name AS conference, conference.short_name AS conference_short_name, division.name AS division
    FROM team_seasons t
    CROSS JOIN LATERAL (SELECT t.group_id || ARRAY(
      SELECT group_id FROM group_teams m WHERE (m.sport, m.season_year, m.team_id) = (t.sport, t.season_year, t.id)
      UNION ALL SELECT parent_id FROM group_seasons g WHERE (g.sport, g.season_year, g.id) = (t.sport, t.season_year, t.group_id)
    ) AS ids OFFSET 0) member
    LEFT JOIN LATERAL (${GROUPS_OF_TEAM} AND (is_conference OR t.sport <> 'FootballNcaa' AND EXISTS (
        SELECT FROM group_seasons child WHERE (child.sport, child.season_year, child.parent_id) = (g.sport, g.season_year, g.id)))
      ORDER BY is_conference IS TRUE DESC, parent_id = ANY(member.ids) AND id = t.group_id, id LIMIT 1) conference ON true
    LEFT JOIN LATERAL (${GROUPS_OF_TEAM} AND parent_id = conference.id ORDER BY id LIMIT 1) division ON true;

    CREATE VIEW games AS
    SELECT game.sport, game.id, game.season_year, season_type_id, week, start_time, game.name, status, is_completed,
           home_team_id, home.team AS home_team, home.conference AS home_conference, home_score,
           away_team_id, away.team AS away_team, away.conference AS away_conference, away_score, winner_team_id,
           CASE winner_team_id WHEN home_team_id THEN home.team WHEN away_team_id THEN away.team END AS winner,
           venue_id, venues.name AS venue, attendance, is_neutral_site, is_conference_game, note,
           EXISTS (SELECT FROM game_gaps gap WHERE (gap.sport, gap.contest_id) = (game.sport, game.id)) AS has_gaps
    FROM contests game ${conferenceAs('home', 'home_team_id')} ${conferenceAs('away', 'away_team_id')}
    LEFT JOIN venues ON (venues.sport, venues.id) = (game.sport, venue_id);

    -- ESPN marks conference games only in college, and does not mark a conference's title game as one.
    CREATE VIEW standings AS
    SELECT game.sport, game.season_year, own.team_id, own.team, own.conference_id, own.conference, own.conference_short_name,
           own.division, count(*)::integer AS games,
           count(*) FILTER (WHERE outcome > 0)::integer AS wins, count(*) FILTER (WHERE outcome < 0)::integer AS losses,
           count(*) FILTER (WHERE outcome = 0)::integer AS ties,
           count(*) FILTER (WHERE in_conference AND outcome > 0)::integer AS conference_wins,
           count(*) FILTER (WHERE in_conference AND outcome < 0)::integer AS conference_losses,
           count(*) FILTER (WHERE in_conference AND outcome = 0)::integer AS conference_ties,
           coalesce(bool_or(outcome > 0 AND own.conference_id = rival.conference_id AND note ~* 'championship'
                            AND note !~* 'national|FCS|division|CFP|playoff'), false) AS won_conference_title,
           sum(scored)::integer AS points_for, sum(allowed)::integer AS points_against
    FROM contests game
    CROSS JOIN LATERAL (VALUES (home_team_id, away_team_id, home_score, away_score),
                               (away_team_id, home_team_id, away_score, home_score)) side (id, rival_id, scored, allowed)
    ${conferenceAs('own', 'side.id')} ${conferenceAs('rival', 'rival_id')}
    CROSS JOIN LATERAL (SELECT
      CASE WHEN winner_team_id = side.id THEN 1 WHEN winner_team_id = rival_id THEN -1 ELSE sign(scored - allowed) END AS outcome,
      CASE WHEN game.sport = 'FootballNcaa' THEN is_conference_game
           ELSE own.conference_id = rival.conference_id AND season_type_id = '2' END AS in_conference) result
    WHERE ${COUNTS} AND own.team_id IS NOT NULL AND outcome IS NOT NULL
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8;

    CREATE VIEW team_season_statistics AS
    SELECT totals.sport, totals.season_year, team_id, team.display_name AS team,
           category, totals.name, games, total, best, per_game
    FROM (SELECT stat.sport, season_year, team_id, category, stat.name, count(*)::integer AS games,
                 CASE WHEN stat.name !~ '${NOT_A_COUNT}' THEN sum(value) END AS total, max(value) AS best, avg(value) AS per_game
          FROM team_game_statistics stat JOIN contests game ON (game.sport, game.id) = (stat.sport, stat.contest_id)
          WHERE ${COUNTS} GROUP BY stat.sport, season_year, team_id, category, stat.name) totals
    ${teamAs('team', 'totals', 'team_id')};

    CREATE VIEW player_season_statistics AS
    SELECT totals.sport, totals.season_year, athlete_id, athletes.display_name AS athlete, team_id, team.display_name AS team,
           category, totals.name, games, total, best, per_game
    FROM (SELECT stat.sport, season_year, athlete_id, team_id, category, stat.name, count(*)::integer AS games,
                 CASE WHEN stat.name !~ '${NOT_A_COUNT}' THEN sum(value) END AS total, max(value) AS best, avg(value) AS per_game
          FROM player_game_statistics stat JOIN contests game ON (game.sport, game.id) = (stat.sport, stat.contest_id)
          WHERE ${COUNTS} GROUP BY stat.sport, season_year, athlete_id, team_id, category, stat.name) totals
    ${teamAs('team', 'totals', 'team_id')}
    LEFT JOIN athletes ON (athletes.sport, athletes.id) = (totals.sport, athlete_id);

    -- Kick-offs and stoppages carry a stale down. ESPN gives goal to go as a distance of 0.
    CREATE VIEW football_plays AS
    SELECT play.sport, play.contest_id, play.id, game.season_year, season_type_id, week, play.ordinal, drive_id, play.period,
           clock_seconds, offense_team_id, offense.display_name AS offense, defense_team_id, defense.display_name AS defense,
           CASE WHEN is_snap THEN down END AS down,
           CASE WHEN is_snap THEN least(CASE WHEN distance > 0 THEN distance END, to_goal) END AS distance,
           CASE WHEN is_snap THEN to_goal END AS yards_to_goal,
           score_difference, kind, play.type, text, yards, is_scoring_play, is_success, expected_points, epa, home_win_probability
    FROM plays play JOIN contests game ON (game.sport, game.id) = (play.sport, play.contest_id)
    CROSS JOIN LATERAL (SELECT
      CASE offense_team_id WHEN home_team_id THEN away_team_id WHEN away_team_id THEN home_team_id END AS defense_team_id,
      down BETWEEN 1 AND 4 AND kind NOT IN ('kickoff', 'try', 'stoppage') AS is_snap,
      CASE WHEN yards_to_endzone BETWEEN 1 AND 99 THEN yards_to_endzone WHEN yard_line NOT BETWEEN 1 AND 99 THEN NULL
           WHEN offense_team_id = home_team_id THEN 100 - yard_line ELSE yard_line END AS to_goal) snap
    ${teamAs('offense', 'game', 'offense_team_id')} ${teamAs('defense', 'game', 'defense_team_id')}
    LEFT JOIN win_probabilities chance ON (chance.sport, chance.contest_id, chance.play_id) = (play.sport, play.contest_id, play.id)
    WHERE play.sport IN ('FootballNcaa', 'FootballNfl');`;
}
