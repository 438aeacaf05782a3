import { SqlMigration } from '@sluice/platform/database';

const isCollege = (of: string) => `${of}.sport LIKE '%Ncaa%'`;

const conferenceAs = (alias: string, id: string) =>
  `LEFT JOIN team_conferences ${alias} ON (${alias}.sport, ${alias}.season_year, ${alias}.team_id) = (game.sport, game.season_year, ${id})`;
const rankAs = (side: string) =>
  `LEFT JOIN competitors ${side}_side ON (${side}_side.sport, ${side}_side.contest_id, ${side}_side.home_away) = (game.sport, game.id, '${side}')`;
const bySign = (value: string, below: string, above: string) =>
  `CASE WHEN ${value} < 0 THEN ${below} WHEN ${value} > 0 THEN ${above} END`;

const OF_SEASON = '(g.sport, g.season_year) = (t.sport, t.season_year)';
const GROUPS_OF_TEAM = `SELECT * FROM group_seasons g WHERE ${OF_SEASON} AND g.id = ANY(member.ids)`;
/** Above 0 when the visitor covered, as the spread is above 0 when the visitor is the favourite. */
const AGAINST_SPREAD = 'CASE WHEN is_completed THEN away_score - home_score - line.spread END';

/** Subdivisions, a game's state, ranks and line, and standings that suit each league. Earlier columns keep their places. */
export class ResultsViewsMigration extends SqlMigration {
  readonly name = 'ResultsViews1800000061100';

  protected readonly script = `
    ALTER TABLE contests ADD type_abbreviation text;
    ALTER TABLE odds ADD is_spread_reversed boolean;
    UPDATE odds SET home_money_line = nullif(home_money_line, 0), away_money_line = nullif(away_money_line, 0)
    WHERE 0 IN (home_money_line, away_money_line);

    -- The preseason, all-star games and a cup's final count toward nothing. Some summaries of that final have only its note.
    CREATE VIEW counted_games AS
    SELECT sport, id, season_year FROM contests
    WHERE is_completed AND coalesce(season_type_id, '2') NOT IN ('1', '4')
      AND NOT (sport IN ('BasketballNba', 'BasketballWnba') AND coalesce(season_type_id, '2') = '2'
               AND (type_abbreviation = 'CC' OR note ~* '(cup|tournament)\\W*(championship|final)') IS TRUE);

    -- A team names its lowest group, and groups list their teams. Either may be all that is known.
    CREATE OR REPLACE VIEW team_conferences AS
    SELECT t.sport, t.season_year, t.id AS team_id, t.display_name AS team, conference.id AS conference_id,
           conference.name AS conference, conference.short_name AS conference_short_name, division.name AS division,
           CASE WHEN t.sport <> 'FootballNcaa' THEN NULL WHEN '80' = ANY(member.ids || conference.parent_id) THEN 'FBS'
                WHEN '81' = ANY(member.ids || conference.parent_id) THEN 'FCS' END AS subdivision
    FROM team_seasons t
    CROSS JOIN LATERAL (SELECT t.group_id || ARRAY(
      SELECT group_id FROM group_teams m WHERE (m.sport, m.season_year, m.team_id) = (t.sport, t.season_year, t.id)) AS ids OFFSET 0) own
    CROSS JOIN LATERAL (SELECT own.ids || ARRAY(
      SELECT parent_id FROM group_seasons g WHERE ${OF_SEASON} AND g.id = ANY(own.ids)) AS ids OFFSET 0) member
    LEFT JOIN LATERAL (${GROUPS_OF_TEAM} AND (is_conference OR CASE WHEN ${isCollege('t')} THEN parent_id IN ('50', '80', '81') ELSE EXISTS (
        SELECT FROM group_seasons child WHERE (child.sport, child.season_year, child.parent_id) = (g.sport, g.season_year, g.id)) END)
      ORDER BY is_conference IS TRUE DESC, parent_id = ANY(member.ids) AND id = t.group_id, id LIMIT 1) conference ON true
    LEFT JOIN LATERAL (${GROUPS_OF_TEAM} AND parent_id = conference.id ORDER BY id LIMIT 1) division ON true;

    CREATE OR REPLACE VIEW games AS
    SELECT game.sport, game.id, game.season_year, season_type_id, week, start_time, game.name, status, is_completed,
           home_team_id, home.team AS home_team, home.conference AS home_conference, home_score,
           away_team_id, away.team AS away_team, away.conference AS away_conference, away_score, winner_team_id,
           CASE winner_team_id WHEN home_team_id THEN home.team WHEN away_team_id THEN away.team END AS winner,
           venue_id, venues.name AS venue, attendance, is_neutral_site, is_conference_game, note,
           EXISTS (SELECT FROM game_gaps gap WHERE (gap.sport, gap.contest_id) = (game.sport, game.id)) AS has_gaps,
           CASE WHEN is_completed THEN 'final' WHEN status ~* 'postponed|suspended' THEN 'postponed' WHEN game.state = 'in' THEN 'in_progress'
                WHEN game.state = 'pre' THEN 'scheduled' WHEN game.state = 'post' THEN 'cancelled' END AS state,
           period, is_time_valid, game.is_placeholder, home.subdivision AS home_subdivision, away.subdivision AS away_subdivision,
           home_side.rank AS home_rank, away_side.rank AS away_rank, line.provider AS line_provider,
           line.spread AS home_spread, line.total,
           ${bySign('line.spread', 'home_team_id', 'away_team_id')} AS favorite_team_id,
           ${bySign('line.spread', 'home.team', 'away.team')} AS favorite,
           ${bySign(AGAINST_SPREAD, 'home_team_id', 'away_team_id')} AS covered_by_team_id,
           ${bySign(AGAINST_SPREAD, 'home.team', 'away.team')} AS covered_by
    FROM contests game ${conferenceAs('home', 'home_team_id')} ${conferenceAs('away', 'away_team_id')} ${rankAs('home')} ${rankAs('away')}
    LEFT JOIN venues ON (venues.sport, venues.id) = (game.sport, venue_id)
    LEFT JOIN LATERAL (
      SELECT provider, CASE WHEN is_spread_reversed THEN -spread ELSE spread END AS spread, over_under AS total FROM odds
      WHERE (odds.sport, contest_id) = (game.sport, game.id) AND coalesce(provider, '') !~* '\\mlive\\M'
      ORDER BY spread IS NULL, provider IS DISTINCT FROM 'consensus', over_under IS NULL, provider_id LIMIT 1) line ON true;

    -- ESPN marks conference games only in college. It leaves out football's title games, and takes in basketball's tournaments.
    CREATE OR REPLACE VIEW standings AS
    WITH records AS NOT MATERIALIZED (
      SELECT game.sport, game.season_year, own.team_id, own.team, own.conference_id, own.conference, own.conference_short_name,
             own.division, count(*)::integer AS games, count(*) FILTER (WHERE outcome > 0)::integer AS wins,
             count(*) FILTER (WHERE outcome < 0 AND NOT earns_point)::integer AS losses,
             count(*) FILTER (WHERE outcome = 0)::integer AS ties,
             count(*) FILTER (WHERE in_conference AND outcome > 0)::integer AS conference_wins,
             count(*) FILTER (WHERE in_conference AND outcome < 0)::integer AS conference_losses,
             count(*) FILTER (WHERE in_conference AND outcome = 0)::integer AS conference_ties,
             coalesce(bool_or(game.sport LIKE 'Football%' AND outcome > 0 AND own.conference_id = rival.conference_id
                              AND note ~* 'championship' AND note !~* 'national|FCS|division|CFP|playoff'), false) AS won_conference_title,
             sum(scored)::integer AS points_for, sum(allowed)::integer AS points_against,
             count(*) FILTER (WHERE outcome > 0 AND is_postseason)::integer AS postseason_wins,
             count(*) FILTER (WHERE outcome < 0 AND is_postseason)::integer AS postseason_losses,
             CASE WHEN game.sport LIKE 'Hockey%' THEN count(*) FILTER (WHERE outcome < 0 AND earns_point)::integer END AS overtime_losses,
             CASE WHEN game.sport LIKE 'Hockey%' THEN sum(CASE WHEN is_postseason THEN 0 WHEN outcome > 0 THEN 2
                                                               WHEN outcome = 0 OR earns_point THEN 1 ELSE 0 END)::integer END AS points,
             own.subdivision
      FROM contests game JOIN counted_games USING (sport, id, season_year)
      CROSS JOIN LATERAL (VALUES (home_team_id, away_team_id, home_score, away_score),
                                 (away_team_id, home_team_id, away_score, home_score)) side (id, rival_id, scored, allowed)
      ${conferenceAs('own', 'side.id')} ${conferenceAs('rival', 'rival_id')}
      CROSS JOIN LATERAL (SELECT
        CASE WHEN winner_team_id = side.id THEN 1 WHEN winner_team_id = rival_id THEN -1 ELSE sign(scored - allowed) END AS outcome,
        CASE WHEN game.sport = 'FootballNcaa' THEN is_conference_game
             WHEN ${isCollege('game')} THEN is_conference_game AND coalesce(note, '') !~* 'championship|tournament'
             ELSE own.conference_id = rival.conference_id AND season_type_id = '2' END AS in_conference,
        (season_type_id IN ('3', '6') OR season_type_id = '5' AND game.sport = 'BasketballNba') IS TRUE AS is_postseason,
        (game.sport LIKE 'Hockey%' AND game.season_year >= 2000 AND season_type_id = '2' AND period > 3) IS TRUE AS earns_point) result
      WHERE own.team_id IS NOT NULL AND outcome IS NOT NULL
      GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, own.subdivision)
    SELECT *, CASE WHEN sport = 'FootballNcaa' AND NOT EXISTS (
                     SELECT FROM group_seasons g WHERE (g.sport, g.season_year) = (records.sport, records.season_year)
                       AND (id IN ('80', '81') OR parent_id IN ('80', '81'))) THEN NULL
                   WHEN sport = 'FootballNcaa' THEN NOT EXISTS (
                     SELECT FROM sourcing_runs run WHERE (run.sport, run.season_year) = (records.sport, records.season_year)
                       AND kind <> 'document' AND state <> 'rolledBack' AND upper(scope) IN ('ALL', subdivision))
                   ELSE ${isCollege('records')} AND conference_id IS NULL END AS is_partial
    FROM records;`;
}
