import { createHash } from 'node:crypto';

const sorted = (items) => items.map((item) => [item].flat().join('|')).sort();
const digest = (ids) => `${ids.length}:${createHash('md5').update(ids.toSorted().join(',')).digest('hex')}`;
const sqlDigest = (column) =>
  `count(${column}) || ':' || md5(coalesce(string_agg(${column}, ',' ORDER BY ${column} COLLATE "C"), ''))`;

/** The simulator's truth, in the form that `seasonInTables` reads from SQL. The two must be equal. */
export function seasonInTruth(truth) {
  const sides = truth.games.flatMap((game) =>
    ['home', 'away'].map((side) => ({ game, side, ...game[side] })),
  );
  const realTeam = (id) => (id.startsWith('-') ? null : id);
  return {
    weeks: sorted(truth.seasonTypes.map((type) => [type.id, type.name, type.weekCount])),
    venues: sorted(truth.venues.map((venue) => [venue.id, venue.name])),
    teams: sorted(truth.teams.map((team) => [team.id, team.displayName, team.franchiseId, team.venueId])),
    franchises: sorted(truth.franchiseIds),
    games: sorted(
      truth.games.map((game) => [
        ...[
          game.id,
          Date.parse(game.date),
          game.seasonType,
          game.week,
          game.venueId,
          game.status,
          game.completed,
        ],
        ...[digest(game.driveIds), digest(game.playIds)],
      ]),
    ),
    sides: sorted(
      sides.map((own) => [
        ...[own.game.id, own.side, realTeam(own.teamId), own.score, own.lineScores.join(',')],
        ...[own.statisticCount, digest(own.rosterAthleteIds)],
      ]),
    ),
    athletes: digest(truth.athleteIds),
  };
}

/** `sql` runs a query and gives its rows. Venues are shared, so only those that the truth knows are read. */
export async function seasonInTables(sql, { sport, year, venues }) {
  const rows = async (text) => sorted((await sql(text, [sport, year])).map((row) => row.row));
  const ofGame = `x.sport = c.sport AND x.contest_id = c.id`;
  const ofSide = `${ofGame} AND x.team_id = s.team_id`;
  const known = new Set(venues.map(({ id }) => id));
  return {
    weeks: await rows(`
      SELECT json_build_array(id, name, (SELECT count(*) FROM season_weeks w
        WHERE (w.sport, w.season_year, w.season_type_id) = (t.sport, t.season_year, t.id))) AS row
      FROM season_types t WHERE sport = $1 AND season_year = $2`),
    venues: (
      await rows(
        `SELECT json_build_array(id, name) AS row FROM venues WHERE sport = $1 AND $2 > 0 AND NOT is_placeholder`,
      )
    ).filter((venue) => known.has(venue.split('|')[0])),
    teams: await rows(`
      SELECT json_build_array(id, display_name, franchise_id,
        coalesce(venue_id, (SELECT venue_id FROM franchises f WHERE (f.sport, f.id) = (t.sport, t.franchise_id)))) AS row
      FROM team_seasons t WHERE sport = $1 AND season_year = $2`),
    franchises: await rows(`
      SELECT DISTINCT f.id AS row FROM franchises f JOIN team_seasons t ON (t.sport, t.franchise_id) = (f.sport, f.id)
      WHERE f.sport = $1 AND season_year = $2 AND NOT f.is_placeholder`),
    games: await rows(`
      SELECT json_build_array(id, extract(epoch FROM start_time) * 1000, season_type_id, week, venue_id, status, is_completed,
        (SELECT ${sqlDigest('x.id')} FROM drives x WHERE ${ofGame}),
        (SELECT ${sqlDigest('x.id')} FROM plays x WHERE ${ofGame})) AS row
      FROM contests c WHERE sport = $1 AND season_year = $2`),
    sides: await rows(`
      SELECT json_build_array(c.id, home_away, team_id, score,
        (SELECT string_agg(x.score::text, ',' ORDER BY x.period) FROM line_scores x WHERE ${ofSide}),
        (SELECT count(*) FROM team_game_statistics x WHERE ${ofSide}),
        (SELECT ${sqlDigest('x.athlete_id')} FROM roster_entries x WHERE ${ofSide})) AS row
      FROM contests c JOIN competitors s ON (s.sport, s.contest_id) = (c.sport, c.id)
      WHERE c.sport = $1 AND c.season_year = $2`),
    athletes: (
      await rows(
        `SELECT ${sqlDigest('athlete_id')} AS row FROM athlete_seasons WHERE sport = $1 AND season_year = $2`,
      )
    )[0],
  };
}

const TABLES =
  `seasons season_types season_weeks venues franchises team_seasons contests competitors line_scores
  team_game_statistics roster_entries player_game_statistics drives plays athletes athlete_seasons coach_seasons
  group_seasons group_teams rankings odds win_probabilities game_gaps`.split(/\s+/);

/** A count and a checksum of every column of every season table, to compare two stores. */
export async function tableChecksums(sql) {
  const rows = await sql(
    TABLES.map(
      (table) => `SELECT '${table}' AS name, ${sqlDigest('md5(t::text)')} AS sum FROM ${table} t`,
    ).join(' UNION ALL '),
  );
  return Object.fromEntries(rows.map(({ name, sum }) => [name, sum]));
}
