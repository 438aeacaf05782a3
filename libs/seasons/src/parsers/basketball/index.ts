import type { GameDefinition } from '../game-definition.js';
import { playRows } from '../play-by-play.js';
import { lineStatistics, split } from '../summary-statistics.js';
import { shotColumns } from './shots.js';

const DEFENSIVE = ['blocks', 'defensiveRebounds', 'steals', 'turnoverPoints'];
const GENERAL =
  'minutes rebounds totalRebounds fouls plusMinus technicalFouls totalTechnicalFouls flagrantFouls largestLead'.split(
    ' ',
  );

function categoryOf(name: string): string {
  if (DEFENSIVE.includes(name)) return 'defensive';
  return GENERAL.includes(name) ? 'general' : 'offensive';
}

export const BASKETBALL: GameDefinition = {
  teamStatistics: (entry) => split(entry.key('name'), entry.text('displayValue'), categoryOf),
  playerStatistics: (table, line) => lineStatistics(table, line, categoryOf),
  readPlays: ({ own, plays }) => ({ plays: playRows(own, plays, (play) => shotColumns(play, own.sport)) }),
  leaders: ['offensive.points', 'general.rebounds', 'offensive.assists'],
  attempts: () => ['offensive.fieldGoalsAttempted', 'offensive.freeThrowsAttempted'],
};
