import { cycle } from './names.js';
import type { World } from './world.js';

export interface Statistic {
  category: string;
  name: string;
  value: number;
}

export const STATISTICS_PER_ATHLETE = 8;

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
