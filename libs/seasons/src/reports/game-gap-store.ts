import type { Sql, Transaction } from '@sluice/platform/database';
import { Any } from 'typeorm';
import { gameOf } from '@sluice/seasons/parsers';
import type { SourcingRun } from '@sluice/seasons/runs';
import { type Contest, GameGap } from '@sluice/seasons/tables';

/** What the tables hold for a finished game. */
export interface GameFacts extends Pick<Contest, 'id' | 'seasonYear' | 'homeScore' | 'awayScore' | 'period'> {
  hasSummary: boolean;
  homeLineScore: number | null;
  awayLineScore: number | null;
  hasTeamStatistics: boolean;
  hasPlayerStatistics: boolean;
  plays: number;
  lastPeriod: number | null;
  reachesFinalScore: boolean;
  /** Rushes and passes, shots or pitches: as the plays have them, and as the box score does if it has both sides'. */
  listedAttempts: number;
  boxAttempts: number | null;
}

/** The run's finished games whose documents have all been answered, so that whatever is missing is missing at ESPN. */
export function finishedGames(
  sql: Sql,
  { id, sport }: Pick<SourcingRun, 'id' | 'sport'>,
): Promise<GameFacts[]> {
  return sql.query<GameFacts>(
    `SELECT game.id, season_year AS "seasonYear", home_score AS "homeScore", away_score AS "awayScore", period, "hasSummary",
            lines.*, box.*, listed.*,
            (SELECT min(team_id) FROM player_game_statistics WHERE sport = $2 AND contest_id = game.id) IS NOT NULL AS "hasPlayerStatistics"
     FROM (SELECT substring(uri from '(?:/events/|event=)([0-9]+)') COLLATE "C" AS id,
                  bool_or(document_type = 'EventSummary' AND state = 'processed') AS "hasSummary"
           FROM ledger WHERE run_id = $1 AND document_type LIKE 'Event%' GROUP BY 1
           HAVING bool_and(state IN ('processed', 'unavailable') AND cause IS NULL)) answered
     JOIN contests game ON game.sport = $2 AND game.id = answered.id AND is_completed,
     LATERAL (SELECT sum(score) FILTER (WHERE team_id = home_team_id) AS "homeLineScore",
                     sum(score) FILTER (WHERE team_id = away_team_id) AS "awayLineScore"
              FROM line_scores WHERE sport = $2 AND contest_id = game.id) lines,
     LATERAL (SELECT count(DISTINCT team_id) = 2 AS "hasTeamStatistics",
                     CASE WHEN count(value) FILTER (WHERE is_attempt) = 2 * cardinality($3::text[])
                          THEN sum(value) FILTER (WHERE is_attempt) END AS "boxAttempts"
              FROM (SELECT team_id, value, category || '.' || name = ANY($3) AS is_attempt
                    FROM team_game_statistics WHERE sport = $2 AND contest_id = game.id) statistics) box,
     LATERAL (SELECT count(*) AS plays, max(play.period) AS "lastPeriod",
                     coalesce(bool_or(play.home_score = game.home_score AND play.away_score = game.away_score), false) AS "reachesFinalScore",
                     count(*) FILTER (WHERE kind IN ('rush', 'pass', 'sack', 'shot', 'pitch')) AS "listedAttempts"
              FROM plays play WHERE sport = $2 AND contest_id = game.id) listed
     ORDER BY game.id`,
    [id, sport, gameOf(sport).attempts(sport)],
  );
}

/** Replaces the gaps of the games that were looked at. */
export async function recordGameGaps(
  tx: Transaction,
  { sport }: Pick<SourcingRun, 'sport'>,
  gapsByGame: Map<string, GameGap[]>,
) {
  await tx.manager.delete(GameGap, { sport, contestId: Any([...gapsByGame.keys()]) });
  await tx.query(
    `INSERT INTO game_gaps (sport, contest_id, code, season_year, detail)
     SELECT * FROM json_to_recordset($1) AS gap (sport text, "contestId" text, code text, "seasonYear" integer, detail text)`,
    [JSON.stringify([...gapsByGame.values()].flat())],
  );
}
