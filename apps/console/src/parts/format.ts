export const count = (value: number) => value.toLocaleString();

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

/** `teamSeason` as "Team season". */
export function words(name: string): string {
  const spaced = name
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replaceAll('_', ' ');
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${Number(seconds.toFixed(1))} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800
    ? `${Number((seconds / 3600).toFixed(1))} h`
    : `${Math.round(seconds / 86_400)} days`;
}

export const withoutLeague = (uri: string) =>
  uri.replace(/^https?:\/\/sports\.core\.api\.espn\.com\/.*\/leagues\/[^/]+/, '');

export const percent = (share: number | null) => (share === null ? '–' : `${Math.round(100 * share)}%`);
