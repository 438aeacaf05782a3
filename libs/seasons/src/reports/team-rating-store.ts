import type { Sport } from '@sluice/contracts';
import type { Sql, Transaction } from '@sluice/platform/database';
import type { TeamRating } from '@sluice/seasons/tables';

/** One offence's rushes, passes and sacks in one game. */
export interface Matchup {
  offense: string;
  defense: string;
  /** 1 at home, -1 away, and 0 on a neutral field. */
  home: number;
  plays: number;
  epa: number;
}

export type Rating = Omit<TeamRating, 'sport' | 'seasonYear'>;

/** The seasons of the games that a run has read. */
export async function seasonsOfRun(sql: Sql, runId: string, sport: Sport): Promise<number[]> {
  const rows = await sql.query<{ year: number }>(
    `SELECT DISTINCT season_year AS year FROM contests WHERE sport = $2 AND season_year IS NOT NULL AND id IN (
       SELECT substring(uri from '(?:/events/|event=)([0-9]+)') COLLATE "C" FROM ledger WHERE run_id = $1 AND document_type LIKE 'Event%')
     ORDER BY 1`,
    [runId, sport],
  );
  return rows.map(({ year }) => year);
}

/** Sums are exact and rows ordered, so that the same plays always give the same ratings. */
export function matchupsOf(sql: Sql, sport: Sport, seasonYear: number): Promise<Matchup[]> {
  return sql.query<Matchup>(
    `SELECT side.offense, side.defense, CASE WHEN is_neutral_site THEN 0 ELSE side.home END AS home, totals.plays, totals.epa
     FROM contests game,
     LATERAL (SELECT offense_team_id, count(*) AS plays, sum(epa::numeric)::float8 AS epa FROM plays
              WHERE sport = $1 AND contest_id = game.id AND kind IN ('rush', 'pass', 'sack') AND NOT is_kneel AND epa IS NOT NULL
              GROUP BY 1) totals,
     LATERAL (VALUES (home_team_id, away_team_id, 1), (away_team_id, home_team_id, -1)) side (offense, defense, home)
     WHERE game.sport = $1 AND season_year = $2 AND is_completed AND coalesce(season_type_id, '2') NOT IN ('1', '4')
       AND side.offense = totals.offense_team_id AND side.defense IS NOT NULL
     ORDER BY game.id, side.offense`,
    [sport, seasonYear],
  );
}

export async function replaceRatings(tx: Transaction, sport: Sport, seasonYear: number, ratings: Rating[]) {
  const values = [sport, seasonYear];
  await tx.query(`DELETE FROM team_ratings WHERE sport = $1 AND season_year = $2`, values);
  // Another run of the same season may have written them meanwhile.
  await tx.query(
    `INSERT INTO team_ratings (sport, season_year, team_id, games, offense, defense, net)
     SELECT team.sport, team.season_year, rating.*
     FROM json_to_recordset($3) rating ("teamId" text, games integer, offense float8, defense float8, net float8)
     JOIN team_seasons team ON (team.sport, team.season_year, team.id) = ($1, $2, rating."teamId")
     ON CONFLICT (sport, season_year, team_id)
     DO UPDATE SET games = excluded.games, offense = excluded.offense, defense = excluded.defense, net = excluded.net`,
    [...values, JSON.stringify(ratings)],
  );
}
