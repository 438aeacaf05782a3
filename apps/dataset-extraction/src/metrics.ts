import { counter } from '@sluice/platform/telemetry';

export const linksVerified = counter('sluice_news_links_verified_total', 'Links judged by their URL.', [
  'status',
]);
export const linksFetched = counter(
  'sluice_news_links_fetched_total',
  'Attempts at a link, by what came of them.',
  ['dataset', 'outcome'],
);
