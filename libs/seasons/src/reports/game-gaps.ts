import type { Game, VerificationCheckName } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { LEAGUES } from '@sluice/seasons/espn';
import type { SourcingRun } from '@sluice/seasons/runs';
import type { GameGap, GapCode } from '@sluice/seasons/tables';
import { footballGaps } from './football-gap-store.js';
import { finishedGames, type GameFacts } from './game-gap-store.js';
import { playTotalGaps } from './play-total-store.js';

/** ESPN's plays and its box score often differ by a few. */
const TOLERANCE = 0.1;
const QUARTERS = 4;

export const CHECK_OF_GAP: Record<GapCode, VerificationCheckName> = {
  no_line_scores: 'lineScores',
  line_scores_disagree: 'lineScores',
  no_team_statistics: 'statistics',
  no_player_statistics: 'statistics',
  no_plays: 'plays',
  plays_end_early: 'plays',
  plays_missing: 'plays',
  plays_in_excess: 'plays',
  plays_disagree: 'plays',
};

/** Each game's own way of checking its plays against the box score. */
const PLAY_CHECKS: Record<Game, typeof footballGaps> = {
  football: footballGaps,
  basketball: playTotalGaps('basketball'),
  baseball: playTotalGaps('baseball'),
  hockey: playTotalGaps('hockey'),
};

function* gapsOf(game: GameFacts): Generator<[GapCode, detail: string]> {
  const { id, homeScore, awayScore, homeLineScore, awayLineScore, listedAttempts, boxAttempts } = game;
  const hasScore = homeScore !== null && awayScore !== null;
  const score = `${awayScore}-${homeScore}`;
  if (homeLineScore === null || awayLineScore === null)
    yield ['no_line_scores', `ESPN lacks line scores for game ${id}.`];
  else if (hasScore && `${awayLineScore}-${homeLineScore}` !== score)
    yield [
      'line_scores_disagree',
      `The line scores of game ${id} add up to ${awayLineScore}-${homeLineScore}, and its score is ${score}.`,
    ];
  if (!game.hasTeamStatistics) yield ['no_team_statistics', `ESPN lacks team statistics for game ${id}.`];
  if (game.hasSummary && !game.hasPlayerStatistics)
    yield ['no_player_statistics', `Game ${id} has no player statistics.`];
  if (game.plays === 0) return yield ['no_plays', `ESPN has no plays for game ${id}.`];

  if (hasScore && !game.reachesFinalScore)
    yield ['plays_end_early', `No play of game ${id} shows its final score of ${score}.`];
  else if ((game.lastPeriod ?? Infinity) < Math.min(QUARTERS, game.period ?? 0))
    yield ['plays_end_early', `The plays of game ${id} end in period ${game.lastPeriod}.`];
  if (
    !boxAttempts ||
    listedAttempts === 0 ||
    Math.abs(listedAttempts - boxAttempts) <= TOLERANCE * boxAttempts
  )
    return;
  const detail = `The plays of game ${id} hold ${listedAttempts} attempts, and its box score counts ${boxAttempts}.`;
  yield [listedAttempts < boxAttempts ? 'plays_missing' : 'plays_in_excess', detail];
}

/** Checks each of a run's finished games against its own final score and box score. */
export async function findGameGaps(
  sql: Sql,
  run: Pick<SourcingRun, 'id' | 'sport'>,
): Promise<Map<string, GameGap[]>> {
  const { sport } = run;
  const games = new Map((await finishedGames(sql, run)).map((game) => [game.id, game]));
  const gaps = new Map<string, GameGap[]>([...games.keys()].map((id) => [id, []]));
  const add = (contestId: string, code: GapCode, detail: string) =>
    gaps
      .get(contestId)!
      .push({ sport, contestId, seasonYear: games.get(contestId)!.seasonYear, code, detail });
  for (const game of games.values()) for (const [code, detail] of gapsOf(game)) add(game.id, code, detail);
  const disagreements = await PLAY_CHECKS[LEAGUES[sport].game](sql, sport, [...games.keys()]);
  for (const { contestId, code, detail } of disagreements) add(contestId, code, detail);
  return gaps;
}
