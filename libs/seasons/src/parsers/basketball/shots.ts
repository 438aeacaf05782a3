import type { Sport } from '@sluice/contracts';
import type { JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';
import { idIn, participantIds } from '../play-by-play.js';

/** Places are in feet, with the basket at (25, 0). A play with no place has coordinates near -214748340. */
const BASKET_X = 25;
const MAX_COORDINATE = 1000;
/** The three-point line is this far from the basket along the side lines, and further around the arc. */
const CORNER_FEET = 22;
const arcFeet = (sport: Sport) => (sport === 'BasketballNba' ? 23.75 : 22.15);

const NO_SHOT: Row<Play> = {
  kind: 'other',
  offenseTeamId: null,
  offensePoints: 0,
  shotResult: null,
  shotPoints: null,
  shotDistance: null,
  shotX: null,
  shotY: null,
  shooterId: null,
  assisterId: null,
  blockerId: null,
};

function placeOf(play: JsonView): { x: number; y: number } | undefined {
  const x = play.number('coordinate', 'x') ?? Infinity;
  const y = play.number('coordinate', 'y') ?? Infinity;
  return Math.abs(x) < MAX_COORDINATE && Math.abs(y) < MAX_COORDINATE ? { x, y } : undefined;
}

const isShotValue = (points: number | null) => points === 1 || points === 2 || points === 3;

/** What ESPN says that a field goal is worth. For a miss, some games give it as a number, some in words, and some not at all. */
function statedPoints(play: JsonView, words: string): number | undefined {
  const stated = [play.integer('scoreValue'), play.integer('pointsAttempted')].find(isShotValue);
  if (stated) return stated;
  if (/three.point|3.?pt/i.test(words)) return 3;
  return /two.point|lay.?up|dunk|hook|\btip/i.test(words) ? 2 : undefined;
}

const wordedDistance = (words: string) => Number(/(\d{1,2})-foot/.exec(words)?.[1]) || undefined;

function fieldGoalColumns(play: JsonView, words: string, sport: Sport): Row<Play> {
  const place = placeOf(play);
  const across = place ? Math.abs(place.x - BASKET_X) : 0;
  const measured = place ? Math.hypot(across, place.y) : 0;
  const worded = wordedDistance(words);
  const isBeyondLine = across >= CORNER_FEET || Math.max(measured, worded ?? 0) >= arcFeet(sport);
  return {
    shotPoints: statedPoints(play, words) ?? (isBeyondLine ? 3 : 2),
    shotDistance: worded ?? (place ? Math.round(measured) : null),
    ...(place && { shotX: place.x, shotY: place.y }),
  };
}

/** The first participant shoots, and the second assists a make or blocks a miss. */
function outcomeColumns(play: JsonView, words: string): Row<Play> {
  const [shooterId = null, secondId = null] = participantIds(play);
  if (play.flag('scoringPlay')) return { shotResult: 'made', shooterId, assisterId: secondId };
  if (/\bblock(s|ed)\b/i.test(words)) return { shotResult: 'blocked', shooterId, blockerId: secondId };
  return { shotResult: 'missed', shooterId };
}

export function shotColumns(play: JsonView, sport: Sport): Row<Play> {
  const type = play.text('type', 'text') ?? '';
  const words = `${type} ${play.text('text')}`;
  const isMade = play.flag('scoringPlay');
  const isFreeThrow =
    /free ?throw/i.test(type) || /(makes|misses|made|missed).{0,40} free throw/i.test(words);
  if (!(play.flag('shootingPlay') || isMade || isFreeThrow)) return { ...NO_SHOT };

  const attempt = isFreeThrow ? { shotPoints: 1 } : fieldGoalColumns(play, words, sport);
  return {
    ...NO_SHOT,
    ...attempt,
    ...outcomeColumns(play, words),
    kind: 'shot',
    offenseTeamId: idIn(play, 'team'),
    offensePoints: isMade ? attempt.shotPoints : 0,
  };
}
