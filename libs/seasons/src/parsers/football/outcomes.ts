import { isFromScrimmage, isOffensivePlay, type ReadPlay, type Side } from './football-play.js';
import { spotAfter, startOf } from './spots.js';
import { yardsGainedOn } from './yards.js';

const FIELD_YARDS = 100;
/** The share of the distance that makes a play a success, by down. */
const SHARE_TO_SUCCEED = [0.5, 0.7, 1, 1];

/** ESPN's types and texts miss many lost fumbles, so who has the ball next counts too, unless the downs ran out. */
function isFumbleLost({ play, text, side }: ReadPlay, nextSide?: Side): boolean {
  const type = play.type ?? '';
  const isFumble = text.isFumble || /fumble/i.test(type);
  if (play.isInterception || (play.kind === 'pass' && !play.isCompletion && !isFumble)) return false;
  if (play.offensePoints) return play.offensePoints <= -6;
  const isTypedLost = /\(opponent\)/i.test(type);
  const endsWithDefense = Boolean(play.endTeamId) && play.endTeamId !== play.offenseTeamId;
  if (play.cleanDown === 4 || !play.cleanDown)
    return isTypedLost || (endsWithDefense && text.isRecoveredByDefense);
  if (nextSide === undefined) return isFumble && endsWithDefense;
  return [isTypedLost, endsWithDefense, nextSide !== side].filter(Boolean).length >= 2;
}

function describeAttempt(read: ReadPlay, nextSide?: Side): void {
  const { play, text } = read;
  const type = play.type ?? '';
  const isPass = play.kind === 'pass';
  play.isInterception = isPass && (text.isIntercepted || /interception/i.test(type));
  // When a review changes the call, ESPN may keep both calls' words and the first one's type.
  const hasMovedBall = Boolean(text.yards) && play.endYardLine !== play.yardLine;
  play.isCompletion =
    isPass && !play.isInterception && !text.isIncomplete && (hasMovedBall || !/incompletion/i.test(type));
  play.isFumbleLost = isFumbleLost(read, nextSide);
  play.isKneel = play.kind === 'rush' && text.isKneel;
  play.isDropback = play.kind === 'rush' ? text.isScramble : !text.isSpike;
  const yards = yardsGainedOn(read);
  play.yardsGained = yards !== null && Math.abs(yards) < FIELD_YARDS ? yards : null;
}

function isFirstDown(read: ReadPlay): boolean {
  const { play, text } = read;
  const start = startOf(read);
  if (play.offensePoints) return play.offensePoints >= 6 && isOffensivePlay(play);
  if (!start || play.isInterception || play.isFumbleLost) return false;
  if (play.kind !== 'penalty' && !text.hasPenalty) return (play.yardsGained ?? 0) >= start.distance;
  const end = spotAfter(read);
  if (end?.side !== start.side || end.down !== 1) return false;
  return start.down > 1 || end.yardsToGoal - end.distance !== start.yardsToGoal - start.distance;
}

function isSuccess({ play }: ReadPlay): boolean | null {
  const { offensePoints, cleanDown, cleanDistance, yardsGained } = play;
  if (offensePoints) return offensePoints > 0;
  if (play.isInterception || play.isFumbleLost) return false;
  if (!cleanDown || !cleanDistance || yardsGained == null) return null;
  return yardsGained >= SHARE_TO_SUCCEED[cleanDown - 1]! * cleanDistance;
}

/** Says what happened on each play: its yards, its flags, and whether it was a success. */
export function describePlays(reads: ReadPlay[]): void {
  const snaps = reads.filter(isFromScrimmage);
  for (const [index, read] of snaps.entries()) {
    const { play } = read;
    const next = snaps[index + 1];
    if (isOffensivePlay(play)) {
      describeAttempt(read, next?.half === read.half ? next.side : undefined);
      play.isSuccess = isSuccess(read);
    }
    play.isFirstDown = isFirstDown(read);
  }
}

/** A play takes time, so a later snap cannot really show its clock. College overtime has none. */
export function markStaleClocks(reads: ReadPlay[]): void {
  let lastPlayed: ReadPlay['play'] | undefined;
  for (const { play, half } of reads.filter(isFromScrimmage)) {
    const isRepeated =
      lastPlayed?.cleanPeriod === play.cleanPeriod && lastPlayed?.clockSeconds === play.clockSeconds;
    play.isClockStale = isRepeated && (half < 3 || Boolean(play.clockSeconds));
    if (play.kind !== 'penalty') lastPlayed = play;
  }
}
