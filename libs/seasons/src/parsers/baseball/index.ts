import type { GameDefinition } from '../game-definition.js';
import { categoryStatistics } from '../box-scores.js';
import { lineStatistics, titleOf } from '../summary-statistics.js';
import { readPlays } from './read-plays.js';

/** In a player's line these are the season's so far, and not the game's. */
const SEASON_TO_DATE = ['avg', 'onBasePct', 'slugAvg', 'ERA'];

export const BASEBALL: GameDefinition = {
  teamStatistics: categoryStatistics,
  playerStatistics: (table, line) =>
    lineStatistics(table, line, () => titleOf(table)).filter(({ name }) => !SEASON_TO_DATE.includes(name!)),
  readPlays,
  leaders: ['batting.homeRuns', 'batting.RBIs', 'pitching.strikeouts'],
  attempts: () => ['batting.pitches'],
};
