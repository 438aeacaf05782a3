import type { Sport } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import type { GameGap } from '@sluice/seasons/tables';

const TOLERANCE_YARDS = 10;

/** A team's rushing or passing yards in a game, by its plays and by its box score. */
interface Disagreement {
  contestId: string;
  team: string;
  what: 'rushing' | 'passing';
  played: number;
  boxed: number;
}

/** A college counts a sack against its rushing, and the NFL against its passing. */
function disagreements(sql: Sql, sport: Sport, gameIds: string[]): Promise<Disagreement[]> {
  return sql.query<Disagreement>(
    `WITH played AS (
       SELECT contest_id, offense_team_id AS team_id, sum(yards_gained) AS yards,
              CASE kind WHEN 'rush' THEN 'rushing' WHEN 'pass' THEN 'passing' ELSE $3 END AS category
       FROM plays WHERE sport = $1 AND contest_id = ANY($2) AND kind IN ('rush', 'pass', 'sack') AND offense_points IS NOT NULL
       GROUP BY 1, 2, 4)
     SELECT box.contest_id AS "contestId", coalesce(team.display_name, 'team ' || box.team_id) AS team, box.category AS what,
            coalesce(played.yards, 0) AS played, box.value AS boxed
     FROM team_game_statistics box LEFT JOIN played USING (contest_id, team_id, category)
     JOIN contests game ON (game.sport, game.id) = ($1, box.contest_id)
     LEFT JOIN team_seasons team ON (team.sport, team.season_year, team.id) = ($1, game.season_year, box.team_id)
     WHERE box.sport = $1 AND box.contest_id IN (SELECT contest_id FROM played)
       AND (box.category, box.name) IN (('rushing', 'rushingYards'), ('passing', 'netPassingYards'))
       AND abs(coalesce(played.yards, 0) - box.value) > ${TOLERANCE_YARDS}
     ORDER BY 1, box.team_id, 3`,
    [sport, gameIds, sport === 'FootballNfl' ? 'passing' : 'rushing'],
  );
}

/** The games in which a team's plays do not add up to its box score. */
export async function footballGaps(
  sql: Sql,
  sport: Sport,
  gameIds: string[],
): Promise<Pick<GameGap, 'contestId' | 'code' | 'detail'>[]> {
  const sentences = new Map<string, string[]>();
  for (const { contestId, team, what, played, boxed } of await disagreements(sql, sport, gameIds)) {
    const difference = `${Math.abs(played - boxed)} ${played > boxed ? 'more' : 'fewer'}`;
    const sentence = `The plays of game ${contestId} give ${team} ${played} ${what} yards, ${difference} than the box score's ${boxed}.`;
    sentences.set(contestId, [...(sentences.get(contestId) ?? []), sentence]);
  }
  return [...sentences].map(([contestId, all]) => ({
    contestId,
    code: 'plays_disagree',
    detail: all.join(' '),
  }));
}
