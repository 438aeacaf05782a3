import type { Statistic } from '../model/statistics.js';

export function statisticEntry({ name, value }: Omit<Statistic, 'category'>): object {
  const abbreviation = name.slice(0, 3).toUpperCase();
  return {
    name,
    displayName: name,
    shortDisplayName: abbreviation,
    description: `The total of ${name} that the official scorer recorded.`,
    abbreviation,
    value,
    displayValue: String(value),
  };
}

/** Statistics by category. A team's categories also name the `athletes` who contributed. */
export function splits(name: string, statistics: Statistic[], athletes?: object[]): object {
  const categories = [...new Set(statistics.map(({ category }) => category))].map((category) => ({
    name: category,
    displayName: category[0]!.toUpperCase() + category.slice(1),
    abbreviation: category.slice(0, 3),
    summary: '',
    stats: statistics.filter((statistic) => statistic.category === category).map(statisticEntry),
    athletes,
  }));
  return { id: '0', name, abbreviation: name, categories };
}
