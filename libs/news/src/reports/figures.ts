import { shareOf } from '@sluice/news/analysis';
import type { Tally } from './report-store.js';
import type { Completeness, Counts, Figures } from './report.js';

const COUNTS = [
  'stories',
  'judged',
  'original',
  'wire',
  'reprint',
  'located',
  'local',
  'noPlace',
  'originalLocal',
] as const;

export const sumOf = <T>(items: readonly T[], valueOf: (item: T) => number) =>
  items.reduce((sum, item) => sum + valueOf(item), 0);

export function groupedBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): (key: Key) => T[] {
  const groups = new Map<Key, T[]>();
  for (const item of items)
    (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))!).push(item);
  return (key) => groups.get(key) ?? [];
}

export type Coverage = Omit<Completeness, 'collection'>;

export function combined(parts: readonly Coverage[]): Coverage {
  const total = (field: keyof Coverage) => sumOf(parts, (part) => part[field]);
  return {
    outlets: total('outlets'),
    completeOutlets: total('completeOutlets'),
    missedLinks: total('missedLinks'),
    waitingLinks: total('waitingLinks'),
  };
}

function collectionOf({ outlets, completeOutlets }: Coverage, stories: number): Completeness['collection'] {
  if (outlets === 0) return 'no outlet';
  if (completeOutlets === outlets) return 'complete';
  return completeOutlets === 0 && stories === 0 ? 'not collected' : 'partial';
}

export function figuresOf(tallies: readonly Tally[], coverage: Coverage, labels: readonly string[]): Figures {
  const counts = {} as Record<keyof Counts, number>;
  for (const name of COUNTS) counts[name] = 0;
  const byTopic = new Map<string | null, number>();
  for (const tally of tallies) {
    for (const name of COUNTS) counts[name] += tally[name];
    byTopic.set(tally.topic, (byTopic.get(tally.topic) ?? 0) + tally.stories);
  }
  const labelled = counts.stories - (byTopic.get(null) ?? 0);
  const topics = labels.map((label) => {
    const stories = byTopic.get(label) ?? 0;
    return [label, { stories, share: shareOf(stories, labelled) }] as const;
  });
  const shares = {
    originalShare: shareOf(counts.original, counts.judged),
    localShare: shareOf(counts.local, counts.located),
    originalLocalShare: shareOf(counts.originalLocal, counts.located),
    collection: collectionOf(coverage, counts.stories),
    collectedShare: shareOf(counts.stories, counts.stories + coverage.missedLinks + coverage.waitingLinks),
  };
  return Object.assign(counts, shares, coverage, { topics: Object.fromEntries(topics) });
}
