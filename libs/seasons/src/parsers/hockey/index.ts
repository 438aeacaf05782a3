import type { GameDefinition } from '../game-definition.js';
import { lineStatistics, split, titleOf } from '../summary-statistics.js';
import { readPlays } from './read-plays.js';

/** The season's so far, and not the game's. */
const SEASON_TO_DATE = 'ytdGoals';

export const HOCKEY: GameDefinition = {
  teamStatistics: (entry) => split(entry.key('name'), entry.text('displayValue'), () => 'skating'),
  playerStatistics(table, line) {
    const category = titleOf(table) === 'goalies' ? 'goaltending' : 'skating';
    return lineStatistics(table, line, () => category).filter(({ name }) => name !== SEASON_TO_DATE);
  },
  readPlays,
  leaders: ['skating.goals', 'skating.assists', 'goaltending.saves'],
  attempts: () => ['skating.shotsTotal'],
};
