import { cycle } from '../model/names.js';
import { type Moment, rivalOf, type ToldPlay } from './told-play.js';

const GOAL = { id: '505', text: 'Goal' };
const SAVED = { id: '506', text: 'Shot' };
const BLOCKED = { id: '508', text: 'Blocked' };
const MISSED = { id: '507', text: 'Missed' };
const STRENGTHS = ['even-strength', 'even-strength', 'even-strength', 'power-play', 'short-handed'];

/** As at ESPN, teams change ends each period, and a blocked shot is the play of the team that blocked it. */
export function tellHockey({ possession, play, attacker, helper, defender, nameOf }: Moment): ToldPlay {
  const type = play.points > 0 ? GOAL : cycle([SAVED, SAVED, MISSED, BLOCKED], play.sequence);
  const isOnGoal = Number(type === GOAL || type === SAVED);
  const isAssisted = type === GOAL && helper !== attacker;
  const end = (possession.side === 'home') === (possession.period % 2 === 1) ? -1 : 1;
  const participants: ToldPlay['participants'] = [[attacker, 'shooter']];
  if (type !== GOAL) participants.push([defender, type === BLOCKED ? 'blocker' : 'saver']);
  else if (isAssisted) participants.push([helper, 'assister']);
  return {
    type,
    text: `${nameOf(attacker)} ${type.text}, Wrist Shot`,
    side: type === BLOCKED ? rivalOf(possession.side) : possession.side,
    participants,
    fields: {
      shootingPlay: true,
      coordinate: { x: end * (40 + ((7 * play.sequence) % 45)), y: ((11 * play.sequence) % 41) - 20 },
      strength: { abbreviation: cycle(STRENGTHS, play.sequence) },
    },
    counts: {
      'skating.shotsTotal': [attacker, isOnGoal],
      'skating.goals': [attacker, play.points],
      'skating.assists': [helper, Number(isAssisted)],
      'skating.blockedShots': [defender, Number(type === BLOCKED)],
      'goaltending.shotsAgainst': [defender, isOnGoal],
      'goaltending.saves': [defender, isOnGoal - play.points],
      'goaltending.goalsAgainst': [defender, play.points],
    },
  };
}
