import { expectedPoints, type ExpectedPointsModel, type Situation } from './expected-points.js';
import type { ReadPlay } from './football-play.js';
import { type Spot, spotAfter, startOf } from './spots.js';

const QUARTER_SECONDS = 900;

/** Overtime is valued as the middle of a half. */
function secondsLeftInHalf({ play, half }: ReadPlay): number {
  if (half === 3) return QUARTER_SECONDS;
  const clock = Math.max(0, Math.min(QUARTER_SECONDS, play.clockSeconds ?? QUARTER_SECONDS / 2));
  return clock + (play.cleanPeriod! % 2) * QUARTER_SECONDS;
}

export function situationOf(read: ReadPlay): (Situation & Spot) | undefined {
  const spot = startOf(read);
  const lead = read.play.scoreDifference;
  return spot && lead != null ? { ...spot, secondsLeftInHalf: secondsLeftInHalf(read), lead } : undefined;
}

/** What the offence has after a snap: its points, or else the worth of the next down to whoever has the ball. */
function valueAfter(
  model: ExpectedPointsModel,
  read: ReadPlay,
  before: Situation,
  next?: ReadPlay,
): number | undefined {
  const { play, side, half } = read;
  // A try that ESPN does not give is taken to be the usual kick.
  if (play.isTouchdown && play.tryPoints == null) return 7 * Math.sign(play.offensePoints!);
  if (play.offensePoints) return play.offensePoints;
  const nextSnap = next?.half === half ? situationOf(next) : undefined;
  if (!nextSnap && before.secondsLeftInHalf < 60) return 0;
  const spot = spotAfter(read, nextSnap);
  if (!spot) return undefined;
  const sign = side * spot.side;
  // In college overtime the other side starts afresh, wherever the ball was lost.
  if (half === 3 && sign < 0 && !play.clockSeconds) return 0;
  const secondsLeft = Math.min(before.secondsLeftInHalf, nextSnap?.secondsLeftInHalf ?? Infinity);
  return sign * expectedPoints(model, { ...spot, secondsLeftInHalf: secondsLeft, lead: sign * before.lead });
}

const rounded = (points: number) => Math.round(points * 1000) / 1000;

/** Gives each snap its expected points and EPA. */
export function valuePlays(reads: ReadPlay[], model: ExpectedPointsModel): void {
  let next: ReadPlay | undefined;
  for (const read of reads.toReversed()) {
    const situation = situationOf(read);
    if (!situation) continue;
    const before = expectedPoints(model, situation);
    const after = valueAfter(model, read, situation, next);
    read.play.expectedPoints = rounded(before);
    read.play.epa = after === undefined ? null : rounded(after - before);
    next = read;
  }
}
