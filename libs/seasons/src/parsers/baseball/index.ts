import type { JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';
import type { GameDefinition } from '../game-definition.js';
import { playRows } from '../play-by-play.js';
import { categoryStatistics } from '../box-scores.js';
import { lineStatistics, titleOf } from '../summary-statistics.js';

/** In a player's line these are the season's so far, and not the game's. */
const SEASON_TO_DATE = ['avg', 'onBasePct', 'slugAvg', 'ERA'];

function baseballColumns(play: JsonView): Row<Play> {
  return {
    kind: play.text('summaryType') === 'P' ? 'pitch' : 'other',
    inningHalf: play.text('period', 'type'),
    outs: play.integer('outs'),
    balls: play.integer('pitchCount', 'balls'),
    strikes: play.integer('pitchCount', 'strikes'),
    atBatId: play.key('atBatId'),
    pitchNumber: play.integer('atBatPitchNumber'),
    pitchType: play.text('pitchType', 'text'),
    pitchVelocity: play.number('pitchVelocity'),
    pitchX: play.number('pitchCoordinate', 'x'),
    pitchY: play.number('pitchCoordinate', 'y'),
    alternativeTypeId: play.text('alternativeType', 'id'),
    alternativeType: play.text('alternativeType', 'text'),
  };
}

export const BASEBALL: GameDefinition = {
  teamStatistics: categoryStatistics,
  playerStatistics: (table, line) =>
    lineStatistics(table, line, () => titleOf(table)).filter(({ name }) => !SEASON_TO_DATE.includes(name!)),
  readPlays: ({ own, plays }) => ({ plays: playRows(own, plays, baseballColumns) }),
  attempts: () => ['batting.pitches'],
};
