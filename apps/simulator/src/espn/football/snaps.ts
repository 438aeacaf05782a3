import type { Random } from '../../random.js';
import { cycle } from '../model/names.js';
import type { Possession } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import type { Season } from '../model/season.js';

export type Action =
  'rush' | 'completion' | 'incompletion' | 'sack' | 'interception' | 'fumble' | 'punt' | 'fieldGoal';

export interface Down {
  down: number;
  distance: number;
  yardsToGoal: number;
}

/** What really happened on a play. Texts and box scores are both written from it. */
export interface Snap extends Down {
  action: Action;
  yards: number;
  isTouchdown: boolean;
  passer?: string;
  rusher?: string;
  receiver?: string;
  /** The next down, for whoever then has the ball. A score has none. */
  next?: Down & { isLost: boolean };
}

type Gain = Pick<Snap, 'action' | 'yards' | 'down' | 'distance'>;

const FIRST_DOWN = 10;
const TOUCHBACK = 75;
const PUNT_YARDS = 40;

function gainOf(random: Random): Pick<Gain, 'action' | 'yards'> {
  const action = random.pick([
    'rush',
    'rush',
    'rush',
    'completion',
    'completion',
    'incompletion',
    'sack',
  ] as const);
  if (action === 'incompletion') return { action, yards: 0 };
  return { action, yards: action === 'sack' ? -random.between(1, 3) : random.between(-2, 6) };
}

/** The plays before a drive's last, and the down that they leave. A third down is converted if more must follow. */
function marchOf(random: Random, plays: number) {
  const gains: Gain[] = [];
  let state = { down: 1, distance: FIRST_DOWN };
  for (let index = 0; index < plays; index++) {
    const mustConvert = state.down === 3 && index < plays - 1;
    const gain = mustConvert ? { action: 'completion' as const, yards: state.distance } : gainOf(random);
    gains.push({ ...state, ...gain });
    const distance = state.distance - gain.yards;
    state = distance > 0 ? { down: state.down + 1, distance } : { down: 1, distance: FIRST_DOWN };
  }
  return { gains, last: state };
}

function endingOf(
  random: Random,
  points: number,
  { down, yardsToGoal }: Down,
): Pick<Snap, 'action' | 'yards' | 'next'> {
  if (points === 3) return { action: 'fieldGoal', yards: 0 };
  if (points > 0) return { action: random.pick(['rush', 'completion'] as const), yards: yardsToGoal };
  const action = down === 4 ? 'punt' : random.pick(['interception', 'fumble'] as const);
  const landing = action === 'punt' ? Math.max(FIRST_DOWN, yardsToGoal - PUNT_YARDS) : yardsToGoal;
  const toGo = 100 - landing;
  return {
    action,
    yards: 0,
    next: { isLost: true, down: 1, distance: Math.min(FIRST_DOWN, toGo), yardsToGoal: toGo },
  };
}

function playersOf(
  random: Random,
  action: Action,
  lineup: string[],
): Pick<Snap, 'passer' | 'rusher' | 'receiver'> {
  if (action === 'rush' || action === 'fumble') return { rusher: cycle(lineup, 1) };
  if (action === 'sack' || action === 'interception') return { passer: lineup[0] };
  if (action === 'punt' || action === 'fieldGoal') return {};
  return { passer: lineup[0], receiver: cycle(lineup, random.between(1, 4)) };
}

/** One snap for each of a drive's plays. */
export function snapsOf(season: Season, game: Game, { id, side, plays }: Possession): Snap[] {
  const random = season.world.random('snaps', id);
  const { points } = plays.at(-1)!;
  const { gains, last } = marchOf(random, plays.length - 1);
  const gained = gains.reduce((sum, { yards }) => sum + Math.max(0, yards), 0);
  // A drive starts far enough out that only its last play can reach the goal.
  let yardsToGoal = Math.min(90, Math.max(gained + FIRST_DOWN + 1, points > 0 ? 40 : TOUCHBACK));
  const downs = [...gains, { ...last, yards: 0 }].map(({ down, distance, yards }): Down => {
    const start = { down, distance, yardsToGoal };
    yardsToGoal -= yards;
    return start;
  });
  const lineup = season.lineup(game[side]).withStatistics;
  return downs.map((start, index) => {
    const next = downs[index + 1];
    const outcome = next
      ? { ...gains[index]!, next: { ...next, isLost: false } }
      : endingOf(random, points, start);
    return {
      ...start,
      ...outcome,
      isTouchdown: !next && points > 3,
      ...playersOf(random, outcome.action, lineup),
    };
  });
}
