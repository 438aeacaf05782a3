import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { ROOT } from './cli.js';
import { scratchFolder } from './deployment.js';

/** Archives of ESPN's summaries, a college season each. They are not part of the project. */
export const REAL_SEASONS = path.join(ROOT, '../shared/espn/seasons');

export const RECORD_BOOKS = {
  2019: { finals: 888, unbeaten: 'LSU Tigers', leaders: { passingYards: ['Joe Burrow', 5671] } },
  2021: { finals: 887, unbeaten: null, leaders: { passingYards: ['Bailey Zappe', 5967] } },
  2023: {
    finals: 910,
    unbeaten: 'Michigan Wolverines',
    leaders: { passingYards: ['Michael Penix Jr.', 4903] },
  },
  2024: {
    finals: 919,
    unbeaten: null,
    leaders: { passingYards: ['Kyle McCord', 4779], rushingYards: ['Ashton Jeanty', 2601] },
  },
};

/** Gives the folder for the simulator's `documentsDirectory`. The caller removes it. */
export function unpackSeason(year) {
  const folder = scratchFolder();
  execFileSync('tar', [
    '-xJf',
    path.join(REAL_SEASONS, `${year}.tar.xz`),
    '-C',
    folder,
    '--strip-components=1',
  ]);
  return folder;
}

/** What the views say, in the form of `RECORD_BOOKS`. */
export async function recordsInViews(sql, year) {
  const [{ finals, unbeaten }] = await sql(
    `SELECT (SELECT count(*) FROM games WHERE season_year = $1 AND is_completed) AS finals,
            (SELECT team FROM standings WHERE season_year = $1 AND wins = 15 AND losses = 0) AS unbeaten`,
    [year],
  );
  const leaders = {};
  for (const name of Object.keys(RECORD_BOOKS[year].leaders)) {
    const [leader] = await sql(
      'SELECT athlete, total FROM player_season_statistics WHERE season_year = $1 AND name = $2 ORDER BY total DESC LIMIT 1',
      [year, name],
    );
    leaders[name] = Object.values(leader);
  }
  return { finals, unbeaten, leaders };
}

/** The share of college team-games whose rushing and passing yards are both within 10, and how many others have no gap. */
export async function playsAgainstBoxScores(sql) {
  const [result] = await sql(
    `WITH played AS (
       SELECT contest_id, offense_team_id AS team_id, coalesce(sum(yards_gained) FILTER (WHERE kind <> 'pass'), 0) AS rushing,
              coalesce(sum(yards_gained) FILTER (WHERE kind = 'pass'), 0) AS passing
       FROM football_plays GROUP BY 1, 2 HAVING count(*) >= 40),
     checked AS (
       SELECT contest_id, bool_and(abs(value - CASE name WHEN 'rushingYards' THEN rushing ELSE passing END) <= 10) AS adds_up
       FROM played JOIN team_game_statistics USING (contest_id, team_id)
       WHERE name IN ('rushingYards', 'netPassingYards') GROUP BY contest_id, team_id)
     SELECT avg(adds_up::integer)::float8 AS "addUp",
            count(*) FILTER (WHERE NOT adds_up AND contest_id NOT IN (SELECT contest_id FROM game_gaps WHERE code LIKE 'plays%')) AS unflagged
     FROM checked`,
  );
  return result;
}
