import type { GameDefinition } from '../game-definition.js';
import { playerStatistics, teamStatistics } from './box-score.js';
import { readPlays } from './read-plays.js';

export const FOOTBALL: GameDefinition = {
  teamStatistics,
  playerStatistics,
  readPlays,
  leaders: ['passing.passingYards', 'rushing.rushingYards', 'receiving.receivingYards'],
  // College counts a sack as a rush.
  attempts: (sport) => [
    'rushing.rushingAttempts',
    'passing.passingAttempts',
    ...(sport === 'FootballNfl' ? ['passing.sacks'] : []),
  ],
};
