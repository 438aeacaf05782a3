import type { Random } from '../../random.js';

const words = (text: string) => text.split(' ');

const PLACE_STARTS = words('Alder Birch Cedar Dun Elm Fern Glen Haw Iron Juniper Kings Lark Maple North Oak');
const PLACE_ENDS = words('brook field ford haven mont ridge ton vale wick wood port');
const MASCOTS = words('Otters Herons Bison Comets Foxes Miners Pilots Rams Owls Lynx Hornets Mariners Elk');
const FIRST_NAMES = words("Amos Ben Caleb D'Andre Eli Félix Gus Hugo Isaiah José Kai Luis Malik Noah Omar");
const LAST_NAMES = words("Abara Brandt Cole Díaz Ekwueme Fontaine Gray Hale Ito Kealoha Muñoz O'Dell Price");
const STATES = words('AL CA CO GA IA MO NC OH OR TX');

export function cycle<T>(items: readonly T[], index: number): T {
  return items[index % items.length]!;
}

/** A different place name for every index. */
export function placeName(index: number): string {
  const round = Math.floor(index / (PLACE_STARTS.length * PLACE_ENDS.length));
  return `${cycle(PLACE_STARTS, index)}${cycle(PLACE_ENDS, index)}${round ? ` ${round + 1}` : ''}`;
}

export const mascotName = (index: number) => cycle(MASCOTS, index);
export const stateName = (index: number) => cycle(STATES, index);

export function personName(random: Random): { firstName: string; lastName: string } {
  return { firstName: random.pick(FIRST_NAMES), lastName: random.pick(LAST_NAMES) };
}
