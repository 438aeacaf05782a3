import type { JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';
import type { GameDefinition } from '../game-definition.js';
import { playRows } from '../play-by-play.js';
import { lineStatistics, split } from '../summary-statistics.js';

/** A play with no place has coordinates near -214748340. */
const MAX_COORDINATE = 1000;

const DEFENSIVE = ['blocks', 'defensiveRebounds', 'steals', 'turnoverPoints'];
const GENERAL =
  'minutes rebounds totalRebounds fouls plusMinus technicalFouls totalTechnicalFouls flagrantFouls largestLead'.split(
    ' ',
  );

function categoryOf(name: string): string {
  if (DEFENSIVE.includes(name)) return 'defensive';
  return GENERAL.includes(name) ? 'general' : 'offensive';
}

function basketballColumns(play: JsonView): Row<Play> {
  const isShot = play.flag('shootingPlay');
  const [x, y] = [play.number('coordinate', 'x'), play.number('coordinate', 'y')];
  const hasPlace =
    isShot !== false && Math.abs(x ?? Infinity) < MAX_COORDINATE && Math.abs(y ?? Infinity) < MAX_COORDINATE;
  return { kind: isShot ? 'shot' : 'other', shotX: hasPlace ? x : null, shotY: hasPlace ? y : null };
}

export const BASKETBALL: GameDefinition = {
  teamStatistics: (entry) => split(entry.key('name'), entry.text('displayValue'), categoryOf),
  playerStatistics: (table, line) => lineStatistics(table, line, categoryOf),
  readPlays: ({ own, plays }) => ({ plays: playRows(own, plays, basketballColumns) }),
  attempts: () => ['offensive.fieldGoalsAttempted', 'offensive.freeThrowsAttempted'],
};
