import type { FootballPlay } from './football-play.js';

const OVERTIME = 5;

const bySequence = (a: FootballPlay, b: FootballPlay) => Number(a.sequenceNumber) - Number(b.sequenceNumber);

/**
 * Puts a game's plays in order, and gives each its period. ESPN's order is surer than its sequence numbers, so they
 * decide only in a period that is listed in pieces. Overtimes count as one here, since ESPN numbers only some of
 * their plays beyond 5.
 */
export function inGameOrder(listed: FootballPlay[]): FootballPlay[] {
  const periods = new Map<number, { plays: FootballPlay[]; pieces: number }>();
  let previous: number | undefined;
  for (const play of listed) {
    const number = Math.min(OVERTIME, play.period || (previous ?? 1));
    const period = periods.get(number) ?? { plays: [], pieces: 0 };
    periods.set(number, period);
    period.plays.push(play);
    if (number !== previous) period.pieces += 1;
    play.cleanPeriod = number;
    previous = number;
  }
  const ordered = [...periods]
    .sort(([a], [b]) => a - b)
    .flatMap(([, { plays, pieces }]) => (pieces > 1 ? plays.sort(bySequence) : plays));
  let overtime = OVERTIME;
  for (const play of ordered.filter(({ cleanPeriod }) => cleanPeriod === OVERTIME)) {
    overtime = Math.max(overtime, play.period ?? OVERTIME);
    play.cleanPeriod = overtime;
  }
  return ordered;
}
