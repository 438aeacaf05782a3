export const sumOf = <T>(items: readonly T[], valueOf: (item: T) => number) =>
  items.reduce((sum, item) => sum + valueOf(item), 0);

export function groupedBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): (key: Key) => T[] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return (key) => groups.get(key) ?? [];
}
