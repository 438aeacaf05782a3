import type { Sport } from '@sluice/contracts';

export type Season = { sport: Sport; seasonYear?: string };

export const REFRESH_MS = 30_000;
export const MAX_PAGE_SIZE = 1000;
