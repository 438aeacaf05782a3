// Makes a game's four box-score views from its columns. Released migrations use it, so its SQL must not change.

export interface BoxScoreColumns {
  /** By category, ESPN's names for the counts. A column takes the name in snake case, or the one after a colon. */
  counts: Record<string, string>;
  /** SQL over the counts, for a game and for a season alike. */
  rates: Record<string, string>;
}

export const ratio = (above: string, below: string) => `(${above})::float8 / nullif(${below}, 0)`;
export const percent = (above: string, below: string) => `100 * ${ratio(above, below)}`;

function countsOf({ counts }: BoxScoreColumns) {
  return Object.entries(counts).flatMap(([category, names]) =>
    names
      .trim()
      .split(/\s+/)
      .map((entry) => {
        const [name, column = name!.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)] =
          entry.split(':');
        return { category, name: name!, column };
      }),
  );
}

const ratesOf = ({ rates }: BoxScoreColumns) =>
  Object.entries(rates).map(([column, sql]) => `${sql} AS ${column}`);

const teamAs = (alias: string, id: string) =>
  `LEFT JOIN team_seasons ${alias} ON (${alias}.sport, ${alias}.season_year, ${alias}.id) = (game.sport, game.season_year, ${id})`;

const GAME_COLUMNS = `game.sport, side.contest_id, game.season_year, season_type_id, week,
  (start_time AT TIME ZONE 'America/New_York')::date AS date, side.team_id, team.display_name AS team,
  rival.team_id AS opponent_id, opponent.display_name AS opponent, side.home_away = 'home' AS is_home, is_neutral_site,
  CASE WHEN NOT is_completed THEN NULL WHEN side.is_winner THEN 'W' WHEN rival.is_winner THEN 'L'
       WHEN side.score > rival.score THEN 'W' WHEN side.score < rival.score THEN 'L' WHEN side.score = rival.score THEN 'T' END AS result,
  side.score AS team_score, rival.score AS opponent_score`;

const SIDES = `contests game JOIN competitors side ON (side.sport, side.contest_id) = (game.sport, game.id)
  JOIN competitors rival ON (rival.sport, rival.contest_id) = (game.sport, game.id) AND rival.home_away <> side.home_away
  ${teamAs('team', 'side.team_id')} ${teamAs('opponent', 'rival.team_id')}`;

const OF_SIDE = '(stat.sport, stat.contest_id, stat.team_id) = (side.sport, side.contest_id, side.team_id)';

function pivotOf(columns: BoxScoreColumns): string {
  const values = countsOf(columns).map(
    ({ category, name, column }) =>
      `max(value) FILTER (WHERE stat.name = '${name}' AND category = '${category}') AS ${column}`,
  );
  return values.join(', ');
}

function totalsView(game: string, who: 'player' | 'team', columns: BoxScoreColumns, more: string[]): string {
  const key = `box.sport, box.season_year, team_id, team${who === 'player' ? ', athlete_id, athlete' : ''}`;
  const sums = countsOf(columns).map(
    ({ column }) => `${column.startsWith('long_') ? 'max' : 'sum'}(${column}) AS ${column}`,
  );
  return `CREATE VIEW ${game}_${who}_totals AS
    SELECT ${['*', ...ratesOf(columns)].join(', ')} FROM (
      SELECT ${[key, 'count(*)::integer AS games', ...more, ...sums].join(', ')}
      FROM ${game}_${who}_box_scores box JOIN counted_games game ON (game.sport, game.id) = (box.sport, contest_id)
      GROUP BY ${key}) totals;`;
}

export function boxScoreViews(game: string, player: BoxScoreColumns, team: BoxScoreColumns): string {
  const isOfGame = `game.sport LIKE '${game[0]!.toUpperCase()}${game.slice(1)}%'`;
  const shown = (columns: BoxScoreColumns) =>
    [...countsOf(columns).map(({ column }) => `line.${column}`), ...ratesOf(columns)].join(', ');
  return `
    CREATE VIEW ${game}_player_box_scores AS
    SELECT ${GAME_COLUMNS}, line.athlete_id, coalesce(athletes.display_name, entry.display_name) AS athlete, is_starter, ${shown(player)}
    FROM ${SIDES}
    CROSS JOIN LATERAL (SELECT athlete_id, ${pivotOf(player)} FROM player_game_statistics stat WHERE ${OF_SIDE} GROUP BY athlete_id) line
    LEFT JOIN roster_entries entry
      ON (entry.sport, entry.contest_id, entry.team_id, entry.athlete_id) = (side.sport, side.contest_id, side.team_id, line.athlete_id)
    LEFT JOIN athletes ON (athletes.sport, athletes.id) = (game.sport, line.athlete_id)
    WHERE ${isOfGame};

    CREATE VIEW ${game}_team_box_scores AS
    SELECT ${GAME_COLUMNS}, ${shown(team)}
    FROM ${SIDES} CROSS JOIN LATERAL (SELECT ${pivotOf(team)} FROM team_game_statistics stat WHERE ${OF_SIDE}) line
    WHERE ${isOfGame} AND side.score IS NOT NULL;

    ${totalsView(game, 'player', player, [])}
    ${totalsView(game, 'team', team, ['sum(team_score)::integer AS team_score', 'sum(opponent_score)::integer AS opponent_score'])}`;
}
