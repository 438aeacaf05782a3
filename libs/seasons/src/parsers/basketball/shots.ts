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

/** A shot's columns. Its first participant shoots, and the second assists a make or blocks a miss. */
export function shotColumns(play: JsonView, sport: Sport): Row<Play> {
  const words = `${play.text('type', 'text')} ${play.text('text')}`;
  const isMade = play.flag('scoringPlay') === true;
  const isFreeThrow =
    /free ?throw/i.test(play.text('type', 'text') ?? '') ||
    /(makes|misses|made|missed).* free throw/i.test(words);
  if (!(play.flag('shootingPlay') || isMade || isFreeThrow)) return { ...NO_SHOT };

  const place = isFreeThrow ? undefined : placeOf(play);
  const across = place ? Math.abs(place.x - BASKET_X) : 0;
  const measured = place && Math.hypot(across, place.y);
  const worded = Number(/(\d{1,2})-foot/.exec(words)?.[1]) || undefined;
  const isBeyondLine = across >= CORNER_FEET || Math.max(measured ?? 0, worded ?? 0) >= arcFeet(sport);
  const points = isFreeThrow ? 1 : (statedPoints(play, words) ?? (isBeyondLine ? 3 : 2));
  const [shooterId = null, secondId = null] = participantIds(play);
  const isBlocked = !isMade && /\bblock(s|ed)\b/i.test(words);
  const miss = isBlocked ? 'blocked' : 'missed';
  return {
    kind: 'shot',
    offenseTeamId: idIn(play, 'team'),
    offensePoints: isMade ? points : 0,
    shotResult: isMade ? 'made' : miss,
    shotPoints: points,
    shotDistance: worded ?? (measured === undefined ? null : Math.round(measured)),
    shotX: place?.x ?? null,
    shotY: place?.y ?? null,
    shooterId,
    assisterId: isMade ? secondId : null,
    blockerId: isBlocked ? secondId : null,
  };
}
