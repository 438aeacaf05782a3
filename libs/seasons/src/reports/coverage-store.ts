import type { Sql } from '@sluice/platform/database';
import { LEAGUES } from '@sluice/seasons/espn';
import type { SourcingRun } from '@sluice/seasons/runs';

export interface ListedTeam {
  id: string;
  games: number;
}

/**
 * The teams that the core API lists in the run's scope, with their games in the tables. Only the lowest groups count,
 * since a division also lists all-star sides.
 */
export function listedTeams(sql: Sql, { sport, seasonYear, scope }: SourcingRun): Promise<ListedTeam[]> {
  const division = scope === 'All' ? null : LEAGUES[sport].divisions?.[scope];
  return sql.query<ListedTeam>(
    `WITH RECURSIVE season AS (SELECT id, parent_id FROM group_seasons WHERE sport = $1 AND season_year = $2),
     in_scope AS (
       SELECT id FROM season WHERE id = coalesce($3, id)
       UNION SELECT season.id FROM season JOIN in_scope ON parent_id = in_scope.id),
     played AS (
       SELECT team_id, count(*) AS games FROM contests, unnest(ARRAY[home_team_id, away_team_id]) team_id
       WHERE sport = $1 AND season_year = $2 GROUP BY 1)
     SELECT DISTINCT team_id AS id, coalesce(games, 0) AS games
     FROM group_teams JOIN in_scope ON in_scope.id = group_id LEFT JOIN played USING (team_id)
     WHERE sport = $1 AND season_year = $2 AND summary_time IS NULL
       AND NOT EXISTS (SELECT FROM season WHERE parent_id = group_id)
     ORDER BY 2, 1`,
    [sport, seasonYear, division],
  );
}
