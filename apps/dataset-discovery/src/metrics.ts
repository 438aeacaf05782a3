import { counter, startAtZero } from '@sluice/platform/telemetry';

export const linksDiscovered = counter(
  'sluice_news_links_discovered_total',
  'Links that discovery added to a dataset.',
  ['dataset'],
);
export const outletsVisited = counter(
  'sluice_news_sources_visited_total',
  'Visits of discovery to an outlet.',
  ['dataset', 'outcome'],
);

export function startCounters(dataset: string): void {
  startAtZero(linksDiscovered, { dataset: [dataset] });
  startAtZero(outletsVisited, { dataset: [dataset], outcome: ['read', 'failed'] });
}
