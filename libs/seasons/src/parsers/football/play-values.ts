import type { Sport } from '@sluice/contracts';
import { expectedPoints, type Situation } from './expected-points.js';
import { type FootballPlay, halfOf, isDown, isOffensivePlay, isSnap } from './football-play.js';
import { type ScoredPlay, scorePlays } from './scoring.js';

const QUARTER_SECONDS = 900;
/** The share of the distance that makes a play a success, by down. */
const SHARE_TO_SUCCEED = [0.5, 0.7, 1, 1];

type Maybe = number | null | undefined;
type Spot = Pick<Situation, 'down' | 'distance' | 'yardsToGoal'> & { side: number };

const isOnField = (yards: Maybe): yards is number => yards != null && yards >= 1 && yards <= 99;

/** ESPN gives goal to go as a distance of 0, and sometimes only the yard line, which counts from the home goal. */
function spotOf(
  side: number,
  down: Maybe,
  distance: Maybe,
  yardsToEndzone: Maybe,
  yardLine: Maybe,
): Spot | undefined {
  const yardsToGoal = [yardsToEndzone, yardLine && (side === 1 ? 100 - yardLine : yardLine)].find(isOnField);
  if (!isDown(down) || yardsToGoal === undefined) return undefined;
  return {
    side,
    down,
    yardsToGoal,
    distance: distance && distance > 0 ? Math.min(distance, yardsToGoal) : yardsToGoal,
  };
}

/** Overtime has no clock, so it is valued as the middle of a half. */
function secondsLeftInHalf(play: FootballPlay): number {
  if (halfOf(play) === 3) return QUARTER_SECONDS;
  const clock = Math.max(0, Math.min(QUARTER_SECONDS, play.clockSeconds ?? QUARTER_SECONDS / 2));
  return clock + ((play.period ?? 1) % 2) * QUARTER_SECONDS;
}

export function situationOf({ play, side, homeLead }: ScoredPlay): (Situation & Spot) | undefined {
  const spot = isSnap(play) && spotOf(side, play.down, play.distance, play.yardsToEndzone, play.yardLine);
  return spot && play.offenseTeamId
    ? { ...spot, secondsLeftInHalf: secondsLeftInHalf(play), lead: side * homeLead }
    : undefined;
}

/**
 * A play's own end is surer than the next snap, since plays are missing or out of order in many games. But ESPN
 * leaves some punts with the punter, and measures some ends from the wrong goal.
 */
function spotAfter(play: FootballPlay, side: number, nextSnap?: Spot): Spot | undefined {
  const endSide = play.endTeamId === play.offenseTeamId ? side : -side;
  const end = play.endTeamId
    ? spotOf(endSide, play.endDown, play.endDistance, play.endYardsToEndzone, play.endYardLine)
    : undefined;
  if (!end || !nextSnap) return end ?? nextSnap;
  const isMirrored = end.side === nextSnap.side && end.yardsToGoal + nextSnap.yardsToGoal === 100;
  const staysWithPunter = play.kind === 'punt' && end.side === side && nextSnap.side !== side;
  return isMirrored || staysWithPunter ? nextSnap : end;
}

/** What the offence has after a snap: its points, or else the worth of the next down to whoever has the ball. */
function valueAfter(
  { play, side, homeLead, homePoints }: ScoredPlay,
  before: Situation,
  next?: ScoredPlay,
): number | undefined {
  const points = Math.abs(homePoints) === 6 ? 6 + (play.tryPoints ?? 1) : Math.abs(homePoints);
  if (points > 0) return side * Math.sign(homePoints) * points;
  const nextSnap = next && halfOf(next.play) === halfOf(play) ? situationOf(next) : undefined;
  if (!nextSnap && before.secondsLeftInHalf < 60) return 0;
  const spot = spotAfter(play, side, nextSnap);
  if (!spot) return undefined;
  // In overtime the other side starts afresh, wherever the ball was lost.
  if (halfOf(play) === 3 && spot.side !== side) return 0;
  const secondsLeft = Math.min(before.secondsLeftInHalf, nextSnap?.secondsLeftInHalf ?? Infinity);
  return (
    side * spot.side * expectedPoints({ ...spot, secondsLeftInHalf: secondsLeft, lead: spot.side * homeLead })
  );
}

function isSuccess({ play, side, homePoints }: ScoredPlay, { down, distance }: Situation): boolean | null {
  if (homePoints !== 0) return side * homePoints > 0;
  if (/interception|incompletion|\(opponent\)/i.test(play.type ?? '')) return false;
  return play.yards == null ? null : play.yards >= SHARE_TO_SUCCEED[down - 1]! * distance;
}

const rounded = (points: number) => Math.round(points * 1000) / 1000;

/** Gives a game's plays their score difference and success, and in college their expected points and EPA. */
export function valuePlays(plays: FootballPlay[], homeTeamId: string | null, sport: Sport): void {
  let next: ScoredPlay | undefined;
  for (const scored of scorePlays(plays, homeTeamId).reverse()) {
    const [{ play }, situation] = [scored, situationOf(scored)];
    // Without a home team the score has no sides, and 0 + keeps a tie from being -0.
    if (homeTeamId && play.offenseTeamId) play.scoreDifference = 0 + scored.side * scored.homeLead;
    if (!situation) continue;
    if (isOffensivePlay(play)) play.isSuccess = isSuccess(scored, situation);
    if (sport === 'FootballNcaa' && homeTeamId) {
      const [before, after] = [expectedPoints(situation), valueAfter(scored, situation, next)];
      Object.assign(play, {
        expectedPoints: rounded(before),
        epa: after === undefined ? null : rounded(after - before),
      });
    }
    next = scored;
  }
}
