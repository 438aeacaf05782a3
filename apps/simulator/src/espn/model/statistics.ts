import { footballTotals } from '../football/box-score.js';
import { playTotals } from '../plays/tell-plays.js';
import { cycle } from './names.js';
import type { Side } from './play-by-play.js';
import type { Game } from './schedule.js';
import type { Season } from './season.js';
import type { World } from './world.js';

export interface Statistic {
  category: string;
  name: string;
  value: number;
}

export const STATISTICS_PER_ATHLETE = 9;

/** Some names recur in two categories, as at ESPN. Past the league's own names come numbered ones. */
export function statistics(world: World, count: number, ...keys: string[]): Statistic[] {
  const random = world.random('statistics', ...keys);
  const known = Object.entries(world.league.rules.statistics).flatMap(([category, names]) =>
    names.map((name) => ({ category, name })),
  );
  return Array.from({ length: count }, (_, index) => {
    const { category, name } = cycle(known, index);
    const lap = Math.floor(index / known.length);
    return { category, name: lap ? `${name}Split${lap}` : name, value: random.between(0, 60) };
  });
}

/** One side's statistics in a game, or one of its players'. Those that follow from the plays are their sums. */
export function gameStatistics(season: Season, game: Game, side: Side, athleteId?: string): Statistic[] {
  const { world } = season;
  const count = athleteId ? STATISTICS_PER_ATHLETE : world.size.statisticsPerTeam;
  const totals = world.league.rules.hasDrives
    ? footballTotals(season, game, side, athleteId)
    : playTotals(season, game, side, athleteId);
  return statistics(world, count, game.id, athleteId ?? game[side].id).map((each) => ({
    ...each,
    value: totals[`${each.category}.${each.name}`] ?? each.value,
  }));
}
