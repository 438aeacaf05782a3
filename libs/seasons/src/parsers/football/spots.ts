import { type FootballPlay, isDown, isFromScrimmage, type ReadPlay, type Side } from './football-play.js';

// ESPN gives each spot twice: as yards to the end zone, and as a yard line that counts from the home goal.

/** A down, for the side that has the ball. */
export interface Spot {
  side: Side;
  down: number;
  distance: number;
  yardsToGoal: number;
}

type Maybe = number | null | undefined;

const isOnField = (yards: Maybe): yards is number => yards != null && yards >= 1 && yards <= 99;

const fromYardLine = (side: Side, yardLine: Maybe) =>
  isOnField(yardLine) && side === 1 ? 100 - yardLine : yardLine;

/** ESPN gives goal to go as a distance of 0. */
const distanceWithin = (yardsToGoal: number, distance: Maybe) =>
  distance && distance > 0 ? Math.min(distance, yardsToGoal) : yardsToGoal;

const sideAfter = ({ play, side }: ReadPlay) =>
  (!play.endTeamId || play.endTeamId === play.offenseTeamId ? side : -side) as Side;

/** ESPN's accounts of where a play ended, as yards to the goal that `side` attacks. A score's end means nothing. */
export function endsOf(read: ReadPlay, side = read.side): number[] {
  const { endYardsToEndzone, endYardLine, isScoringPlay } = read.play;
  if (isScoringPlay) return [];
  const toGoal = sideAfter(read) === side ? endYardsToEndzone : 100 - (endYardsToEndzone ?? 0);
  return [toGoal, fromYardLine(side, endYardLine)].filter(isOnField);
}

/** Where the two accounts of a start differ, the previous play's end and this play's own decide. */
function yardsToGoalOf(read: ReadPlay, previous?: ReadPlay): number | undefined {
  const { play, text, side } = read;
  const before = previous ? endsOf(previous, side) : [];
  const byLine = fromYardLine(side, play.yardLine);
  const stated = play.yardsToEndzone;
  if (!isOnField(byLine) || !isOnField(stated))
    return [byLine, stated, play.isScoringPlay ? text.yards : null, ...before].find(isOnField);
  const witnesses = [...before, ...endsOf(read).map((end) => end + (text.yards ?? 0))];
  const support = (yards: number) => witnesses.filter((witness) => witness === yards).length;
  if (support(byLine) !== support(stated)) return support(byLine) > support(stated) ? byLine : stated;
  // Where two teams' abbreviations are alike, it is the yard line that ESPN puts in the wrong half.
  return byLine + stated === 100 ? stated : byLine;
}

/** A snap that ESPN gives no down takes the one that the previous play left. */
function downOf(
  { play, side }: ReadPlay,
  previous?: ReadPlay,
): { down: number; distance: Maybe } | undefined {
  if (isDown(play.down)) return { down: play.down, distance: play.distance };
  if (!previous || sideAfter(previous) !== side || play.kind === 'penalty') return undefined;
  const { endDown, endDistance } = previous.play;
  return isDown(endDown) ? { down: endDown, distance: endDistance } : undefined;
}

function placePlay(read: ReadPlay, previous?: ReadPlay): void {
  const { play } = read;
  const stated = downOf(read, previous);
  // A penalty with no down is on a try or between plays.
  if (!stated && play.kind === 'penalty') return;
  play.cleanDown = stated?.down ?? null;
  play.yardsToGoal = yardsToGoalOf(read, previous) ?? null;
  if (stated && play.yardsToGoal) play.cleanDistance = distanceWithin(play.yardsToGoal, stated.distance);
}

/** Gives each play from scrimmage its down, distance and yards to goal. */
export function placePlays(reads: ReadPlay[]): void {
  const live = reads.filter(({ play }) => play.kind !== 'stoppage');
  for (const [index, read] of live.entries()) if (isFromScrimmage(read)) placePlay(read, live[index - 1]);
}

export function startOf({ play, side }: ReadPlay): Spot | undefined {
  const { cleanDown: down, cleanDistance: distance, yardsToGoal, offenseTeamId } = play;
  return down && distance && yardsToGoal && offenseTeamId ? { side, down, distance, yardsToGoal } : undefined;
}

const givesBallAway = (play: FootballPlay) =>
  play.kind === 'punt' || play.isInterception || play.isFumbleLost;

/**
 * The down that follows a play. Its own end is surer than the next snap, since many games lack plays. But ESPN leaves
 * some lost balls with the loser, and measures some ends from the wrong goal.
 */
export function spotAfter(read: ReadPlay, nextSnap?: Spot): Spot | undefined {
  const { play } = read;
  const side = sideAfter(read);
  const ends = endsOf(read, side);
  const yardsToGoal = ends[0];
  if (!play.endTeamId || !isDown(play.endDown) || !yardsToGoal) return nextSnap;
  const end = {
    side,
    down: play.endDown,
    distance: distanceWithin(yardsToGoal, play.endDistance),
    yardsToGoal,
  };
  if (!nextSnap) return end;
  if (side !== nextSnap.side) return givesBallAway(play) && side === read.side ? nextSnap : end;
  const isMisplaced =
    yardsToGoal !== nextSnap.yardsToGoal && [100 - yardsToGoal, ...ends].includes(nextSnap.yardsToGoal);
  return isMisplaced ? nextSnap : end;
}
