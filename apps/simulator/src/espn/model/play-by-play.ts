import type { Game } from './schedule.js';
import { SIZES } from './size.js';
import type { World } from './world.js';

export type Side = 'home' | 'away';

export interface Play {
  id: string;
  sequence: number;
  points: number;
  yards: number;
  homeScore: number;
  awayScore: number;
}

/** A drive in football; in the other sports, a run of plays by one side. */
export interface Possession {
  id: string;
  number: number;
  side: Side;
  period: number;
  plays: Play[];
}

/** The whole game. Scores and line scores are sums over it, so they always agree. */
export function playGame(world: World, game: Game): Possession[] {
  const { rules } = world.league;
  const random = world.random('plays', game.id);
  const score = { home: 0, away: 0 };
  const possessions: Possession[] = [];
  let playCount = 0;

  const add = (side: Side, period: number, pointsByPlay: number[]) => {
    const number = possessions.length + 1;
    const plays = pointsByPlay.map((points) => {
      score[side] += points;
      // Neighbouring ids are equal as JavaScript numbers. From the fourth period on they have 19 digits.
      const sequence = (period < 4 ? period * 1e8 : 1e9 + period * 1e7) + ++playCount;
      const yards = random.between(-3, 14);
      return {
        id: `${game.id}${sequence}`,
        sequence,
        points,
        yards,
        homeScore: score.home,
        awayScore: score.away,
      };
    });
    possessions.push({ id: `${game.id}${number}`, number, side, period, plays });
  };

  // The opening game is of real size in any season, so every run meets a large document.
  const wanted = Math.max(world.size.drivesPerGame, game.index === 0 ? SIZES.full.drivesPerGame : 0);
  const count = Math.max(wanted, rules.periods);
  for (let index = 0; index < count; index++) {
    const period = 1 + Math.floor((index * rules.periods) / count);
    add(index % 2 ? 'home' : 'away', period, rules.scorePlays(random, random.between(4, 12)));
  }
  if (score.home === score.away) add('home', rules.periods + 1, rules.tieBreak);
  return possessions;
}

/** One side's points in each period that has been played. */
export function lineScores(possessions: Possession[], side: Side): number[] {
  const points = Array<number>(possessions.at(-1)?.period ?? 0).fill(0);
  for (const possession of possessions) {
    if (possession.side !== side) continue;
    for (const play of possession.plays) points[possession.period - 1]! += play.points;
  }
  return points;
}

export function score(possessions: Possession[], side: Side): number {
  return possessions.at(-1)?.plays.at(-1)?.[`${side}Score`] ?? 0;
}
