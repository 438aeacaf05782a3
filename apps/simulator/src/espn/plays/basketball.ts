import type { Moment, ToldPlay } from './told-play.js';

const NO_PLACE = { x: -214748340, y: -214748365 };
/** By what the shot is worth. */
const SHOTS = {
  1: { type: { id: '97', text: 'Free Throw - 1 of 1' }, words: 'free throw 1 of 1', coordinate: NO_PLACE },
  2: { type: { id: '92', text: 'Jump Shot' }, words: '12-foot jumper', coordinate: { x: 25, y: 12 } },
  3: {
    type: { id: '92', text: 'Jump Shot' },
    words: '26-foot step back jumpshot',
    coordinate: { x: 15, y: 24 },
  },
};

/** As in the NBA's own summaries, a miss does not say what it would have been worth. */
export function tellBasketball({ play, attacker, helper, nameOf }: Moment): ToldPlay {
  const worth = (play.points || play.sequence % 4) as 0 | 1 | 2 | 3;
  if (worth === 0) {
    return {
      type: { id: '156', text: 'Offensive Rebound' },
      text: `${nameOf(attacker)} offensive rebound`,
      participants: [[attacker, 'rebounder']],
      fields: { shootingPlay: false, coordinate: NO_PLACE },
      counts: { 'general.rebounds': [attacker, 1] },
    };
  }
  const { type, words, coordinate } = SHOTS[worth];
  const made = Number(play.points > 0);
  const isAssisted = made === 1 && worth > 1 && helper !== attacker;
  const ofKind = (kind: string, isOne: boolean): ToldPlay['counts'] => ({
    [`offensive.${kind}Attempted`]: [attacker, Number(isOne)],
    [`offensive.${kind}Made`]: [attacker, isOne ? made : 0],
  });
  return {
    type,
    text: `${nameOf(attacker)} ${made ? 'makes' : 'misses'} ${words}${isAssisted ? ` (${nameOf(helper)} assists)` : ''}`,
    participants: isAssisted
      ? [
          [attacker, 'shooter'],
          [helper, 'assister'],
        ]
      : [[attacker, 'shooter']],
    fields: { shootingPlay: true, coordinate },
    counts: {
      ...ofKind('freeThrows', worth === 1),
      ...ofKind('fieldGoals', worth > 1),
      ...ofKind('threePointFieldGoals', worth === 3),
      'offensive.points': [attacker, play.points],
      'offensive.assists': [helper, Number(isAssisted)],
    },
  };
}
