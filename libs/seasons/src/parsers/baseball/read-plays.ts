import type { JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';
import type { PlayByPlay } from '../game-definition.js';
import { idIn, playRows } from '../play-by-play.js';
import { markAtBats } from './at-bats.js';

const HOME_RUN = '28';

/** ESPN spells a type in more than one way, and keeps its id. */
function typeName(type: JsonView): string | null {
  const text = type.text('text')?.replace(/\s+/g, ' ') ?? null;
  return type.text('id') === HOME_RUN || /^home.?run$/i.test(text ?? '') ? 'Home Run' : text;
}

function baseballColumns(play: JsonView): Row<Play> {
  const inRole = (role: string) => {
    const participant = play.list('participants').find((each) => each.text('type') === role);
    return participant ? idIn(participant, 'athlete') : idIn(play, role, 'athlete');
  };
  return {
    kind: play.text('summaryType') === 'P' ? 'pitch' : 'other',
    type: typeName(play.at('type')),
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
    alternativeType: typeName(play.at('alternativeType')),
    batterId: inRole('batter'),
    pitcherId: inRole('pitcher'),
    onFirstId: inRole('onFirst'),
    onSecondId: inRole('onSecond'),
    onThirdId: inRole('onThird'),
    offensePoints: 0,
    outsBefore: null,
    atBatResult: null,
  };
}

export function readPlays({ own, plays: listed }: PlayByPlay) {
  const plays = playRows(own, listed, baseballColumns);
  markAtBats(plays);
  return { plays };
}
