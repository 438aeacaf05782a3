import { UsageError } from '@sluice/platform/errors';
import { checkChoice, checkFields, checkNumber } from '../../checks.js';

export interface SeasonSize {
  /** Top-division teams. A college league adds all-star sides and lower divisions to them. */
  teams: number;
  /** Games with a top-division side, postseason included. */
  games: number;
  /** Venues that `/venues` lists. */
  venues: number;
  /** Athletes on the top division's team rosters. */
  athletes: number;
  /** Drives in a game, of about eight plays each. */
  drivesPerGame: number;
  /** Statistics of one side in one game. */
  statisticsPerTeam: number;
}

export const SIZES = {
  small: { teams: 6, games: 16, venues: 8, athletes: 36, drivesPerGame: 8, statisticsPerTeam: 12 },
  full: { teams: 130, games: 900, venues: 300, athletes: 13_000, drivesPerGame: 21, statisticsPerTeam: 280 },
} satisfies Record<string, SeasonSize>;

export type SizeOption = keyof typeof SIZES | Partial<SeasonSize>;

const RANGES: Record<keyof SeasonSize, [min: number, max: number]> = {
  teams: [2, 2000],
  games: [0, 50_000],
  venues: [1, 50_000],
  athletes: [0, 200_000],
  drivesPerGame: [1, 200],
  statisticsPerTeam: [1, 1000],
};

/** A named size, or the small one with some numbers changed. */
export function resolveSize(option: SizeOption = 'small'): SeasonSize {
  if (typeof option === 'string') return SIZES[checkChoice('size', option, ['small', 'full'] as const)];
  const size = { ...SIZES.small, ...checkFields('size', option, Object.keys(RANGES)) };
  for (const [key, [min, max]] of Object.entries(RANGES)) {
    const value = checkNumber(key, size[key as keyof SeasonSize], min, max);
    if (!Number.isInteger(value)) throw new UsageError(`${key} must be a whole number.`);
  }
  return size;
}
