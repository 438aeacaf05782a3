import type { Context } from '../documents/context.js';
import { findAthlete } from '../model/people.js';
import type { Side } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import type { Action, Down, Snap } from './snaps.js';

const TYPES: Record<Action, [id: string, text: string]> = {
  rush: ['5', 'Rush'],
  completion: ['24', 'Pass Reception'],
  incompletion: ['3', 'Pass Incompletion'],
  sack: ['7', 'Sack'],
  interception: ['26', 'Pass Interception Return'],
  fumble: ['29', 'Fumble Recovery (Opponent)'],
  punt: ['52', 'Punt'],
  fieldGoal: ['59', 'Field Goal Good'],
};
const TOUCHDOWN_TYPES = { rush: ['68', 'Rushing Touchdown'], pass: ['67', 'Passing Touchdown'] };
const EXTRA_POINT = { id: 61, text: 'Extra Point Good', value: 1 };
const ROLES = ['passer', 'rusher', 'receiver'] as const;

type Words = Record<(typeof ROLES)[number] | 'spot' | 'defense', string>;

/** Every other loss is worded as in 2021: a run's has no sign, and a sack's is 0. */
function statedYards({ action, yards, yardsToGoal }: Snap): number {
  if (yards >= 0 || yardsToGoal % 2 === 0) return yards;
  return action === 'sack' ? 0 : -yards;
}

function collegeText(snap: Snap, { passer, rusher, receiver, spot, defense }: Words): string {
  const yards = statedYards(snap);
  const gain = yards < 0 ? `a loss of ${-yards} yards` : yards > 0 ? `${yards} yds` : 'no gain';
  if (snap.isTouchdown)
    return snap.rusher ? `${rusher} ${yards} Yd Run` : `${receiver} ${yards} Yd pass from ${passer}`;
  return {
    rush: `${rusher} run for ${gain} to the ${spot}`,
    completion: `${passer} pass complete to ${receiver} for ${gain} to the ${spot}`,
    incompletion: `${passer} pass incomplete to ${receiver}`,
    sack: `${passer} sacked for ${yards ? gain : '0 yards'} to the ${spot}`,
    interception: `${passer} pass intercepted, return for no gain to the ${spot}`,
    fumble: `${rusher} run for no gain to the ${spot} ${rusher} fumbled, recovered by ${defense}`,
    punt: 'TEAM punt, downed',
    fieldGoal: `${snap.yardsToGoal + 17} yd FG GOOD`,
  }[snap.action];
}

function nflText(
  { action, yards, yardsToGoal, isTouchdown }: Snap,
  { passer, rusher, receiver, spot, defense }: Words,
): string {
  const gain = isTouchdown
    ? `for ${yards} yards, TOUCHDOWN.`
    : `to ${spot} for ${yards ? `${yards} yards` : 'no gain'}.`;
  return {
    rush: `${rusher} up the middle ${gain}`,
    completion: `(Shotgun) ${passer} pass short left to ${receiver} ${gain}`,
    incompletion: `(Shotgun) ${passer} pass incomplete deep right to ${receiver}.`,
    sack: `${passer} sacked at ${spot} for ${yards} yards.`,
    interception: `${passer} pass deep middle INTERCEPTED at ${spot}.`,
    fumble: `${rusher} left end ${gain} FUMBLES, RECOVERED by ${defense} at ${spot}.`,
    punt: 'Team punts, downed.',
    fieldGoal: `${yardsToGoal + 17} yard field goal is GOOD.`,
  }[action];
}

export const rivalOf = (side: Side): Side => (side === 'home' ? 'away' : 'home');

/** Yard lines count from the home team's goal. */
export const yardLineOf = (side: Side, yardsToGoal: number) =>
  side === 'home' ? 100 - yardsToGoal : yardsToGoal;

export function spotName(game: Game, side: Side, yardsToGoal: number): string {
  return `${game[yardsToGoal > 50 ? side : rivalOf(side)].abbreviation} ${Math.min(yardsToGoal, 100 - yardsToGoal)}`;
}

/** The fields that a football play has and no other game's. */
export function snapFields(context: Context, game: Game, side: Side, snap: Snap): object {
  const { isCollege } = context.world.league;
  const nameOf = (id?: string) => {
    const person = id && findAthlete(context.world, id);
    return person ? (isCollege ? `${person.firstName} ` : `${person.firstName[0]}.`) + person.lastName : '';
  };
  const stateOf = (who: Side, { down, distance, yardsToGoal }: Down) => ({
    down,
    distance,
    yardLine: yardLineOf(who, yardsToGoal),
    yardsToEndzone: yardsToGoal,
    team: context.seasonLink(`/teams/${game[who].id}`),
  });
  const text = (isCollege ? collegeText : nflText)(snap, {
    passer: nameOf(snap.passer),
    rusher: nameOf(snap.rusher),
    receiver: nameOf(snap.receiver),
    spot: spotName(game, side, snap.yardsToGoal - snap.yards),
    defense: game[rivalOf(side)].abbreviation,
  });
  const [id, type] = snap.isTouchdown ? TOUCHDOWN_TYPES[snap.rusher ? 'rush' : 'pass'] : TYPES[snap.action];
  const start = stateOf(side, snap);
  const end = stateOf(
    snap.next?.isLost ? rivalOf(side) : side,
    snap.next ?? { down: -1, distance: 0, yardsToGoal: 0 },
  );
  // ESPN gives most of the NFL's incompletions the wrong yards to the end zone.
  if (!isCollege && snap.action === 'incompletion') start.yardsToEndzone = 80;
  return {
    type: { id, text: type },
    text,
    shortText: text,
    alternativeText: text,
    team: end.team,
    participants: ROLES.filter((role) => snap[role]).map((role, index) => ({
      athlete: context.seasonLink(`/athletes/${snap[role]}`),
      order: index + 1,
      type: role,
    })),
    start,
    end,
    pointAfterAttempt: snap.isTouchdown ? EXTRA_POINT : undefined,
    statYardage: isCollege ? statedYards(snap) : snap.yards,
  };
}
