import type { Dataset } from '@sluice/news/datasets';

export interface DiscoveryOptions {
  maxArticles?: number;
  daysBack?: number;
  since?: Date;
  /** The first moment after the window. */
  until?: Date;
}

export interface DiscoveryWindow extends Pick<DiscoveryOptions, 'since' | 'until'> {
  /** For each outlet. */
  maxArticles: number;
  /** A backfill reads archives that a routine visit leaves alone. */
  isBackfill: boolean;
}

const MAX_BACKFILL_ARTICLES = 200_000;

/** A job's own options, and the dataset's settings for the rest. A backfill is bounded by its dates instead. */
export function windowOf(dataset: Dataset, options: DiscoveryOptions, now: Date): DiscoveryWindow {
  const { since, until } = options;
  const isBackfill = since !== undefined || until !== undefined;
  const daysBack = options.daysBack ?? (isBackfill ? null : dataset.daysBack);
  return {
    since:
      since ?? (daysBack === null ? undefined : new Date((until ?? now).getTime() - daysBack * 86_400_000)),
    until,
    maxArticles: options.maxArticles ?? (isBackfill ? MAX_BACKFILL_ARTICLES : dataset.maxArticles),
    isBackfill,
  };
}
