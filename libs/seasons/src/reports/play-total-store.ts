import type { Game, Sport } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import type { GameGap } from '@sluice/seasons/tables';

/** Something that a team's plays add up to, and that the game's score or box score says too. */
interface Total {
  what: string;
  /** SQL over the rows of the game's view. */
  played: string;
  /** A team statistic, as `category.name`. Without one, it is the final score. */
  statistic?: string;
}

interface PlayTotals {
  view: string;
  totals: Total[];
}

/** The score must be exact. A count may be off by this much, since scorers correct a box score and not the plays. */
const TOLERANCE = 2;

const HAD_SHOOTOUT = `(SELECT period >= 5 AND season_type_id IS DISTINCT FROM '3' FROM contests WHERE (sport, id) = ($1, side.contest_id))`;

const counted = (condition: string) => `count(*) FILTER (WHERE ${condition})`;

const PLAY_TOTALS = {
  basketball: {
    view: 'basketball_shots',
    totals: [
      { what: 'points', played: 'sum(points) FILTER (WHERE is_made)' },
      {
        what: 'field goal attempts',
        played: counted('points > 1'),
        statistic: 'offensive.fieldGoalsAttempted',
      },
      {
        what: 'three-point attempts',
        played: counted('points = 3'),
        statistic: 'offensive.threePointFieldGoalsAttempted',
      },
      {
        what: 'free throw attempts',
        played: counted('points = 1'),
        statistic: 'offensive.freeThrowsAttempted',
      },
      { what: 'assists', played: 'count(assister_id)', statistic: 'offensive.assists' },
    ],
  },
  baseball: {
    view: 'baseball_at_bats',
    totals: [
      { what: 'runs', played: 'sum(runs)' },
      {
        what: 'plate appearances',
        played: counted(`result <> 'Not Completed'`),
        statistic: 'batting.plateAppearances',
      },
      { what: 'hits', played: counted('is_hit'), statistic: 'batting.hits' },
    ],
  },
  hockey: {
    view: 'hockey_shots',
    totals: [
      // The final score gives the winner of a shoot-out one goal for it.
      {
        what: 'goals',
        played: `${counted('is_goal AND NOT is_shootout')} + (side.is_winner IS TRUE AND ${HAD_SHOOTOUT} IS TRUE)::integer`,
      },
      {
        what: 'shots on goal',
        played: counted('is_on_goal AND NOT is_shootout'),
        statistic: 'skating.shotsTotal',
      },
    ],
  },
} satisfies Partial<Record<Game, PlayTotals>>;

interface Side {
  contestId: string;
  team: string;
  played: (number | null)[];
  stated: (number | null)[];
}

function statedSql({ statistic }: Total): string {
  if (!statistic) return 'side.score';
  const [category, name] = statistic.split('.');
  return `(SELECT value FROM team_game_statistics box
    WHERE (box.sport, box.contest_id, box.team_id, box.category, box.name) = ($1, side.contest_id, side.team_id, '${category}', '${name}'))`;
}

/** Both sides of those games that have plays, unless an earlier release stored them. */
function sidesOf(sql: Sql, sport: Sport, gameIds: string[], { view, totals }: PlayTotals): Promise<Side[]> {
  return sql.query<Side>(
    `SELECT side.contest_id AS "contestId", coalesce(own.display_name, 'team ' || side.team_id) AS team, played,
            json_build_array(${totals.map(statedSql).join()}) AS stated
     FROM competitors side JOIN team_seasons own ON (own.sport, own.season_year, own.id) = ($1, side.season_year, side.team_id),
     LATERAL (SELECT json_build_array(${totals.map(({ played }) => played).join()}) AS played FROM ${view} play
              WHERE (play.sport, play.contest_id, play.team_id) = ($1, side.contest_id, side.team_id)) sums
     WHERE side.sport = $1 AND side.contest_id = ANY($2)
       AND (SELECT offense_points FROM plays WHERE (sport, contest_id) = ($1, side.contest_id) LIMIT 1) IS NOT NULL
     ORDER BY 1, side.home_away`,
    [sport, gameIds],
  );
}

function sentencesOf({ contestId, team, played, stated }: Side, totals: Total[]): string[] {
  return totals.flatMap(({ what, statistic }, index) => {
    const own = played[index] ?? 0;
    const theirs = stated[index];
    if (theirs == null || Math.abs(own - theirs) <= (statistic ? TOLERANCE : 0)) return [];
    return `The plays of game ${contestId} give ${team} ${own} ${what}, and the ${statistic ? 'box score' : 'final score'} has ${theirs}.`;
  });
}

/** A check for the games in which a team's plays do not add up to its score or its box score. */
export const playTotalGaps =
  (game: keyof typeof PLAY_TOTALS) =>
  async (
    sql: Sql,
    sport: Sport,
    gameIds: string[],
  ): Promise<Pick<GameGap, 'contestId' | 'code' | 'detail'>[]> => {
    const details = new Map<string, string[]>();
    for (const side of await sidesOf(sql, sport, gameIds, PLAY_TOTALS[game]))
      details.set(side.contestId, [
        ...(details.get(side.contestId) ?? []),
        ...sentencesOf(side, PLAY_TOTALS[game].totals),
      ]);
    return [...details]
      .filter(([, sentences]) => sentences.length > 0)
      .map(([contestId, sentences]) => ({ contestId, code: 'plays_disagree', detail: sentences.join(' ') }));
  };
