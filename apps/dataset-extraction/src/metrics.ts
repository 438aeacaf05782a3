import { counter, startAtZero } from '@sluice/platform/telemetry';

export const linksVerified = counter('sluice_news_links_verified_total', 'Links judged by their URL.', [
  'status',
]);
export const linksFetched = counter(
  'sluice_news_links_fetched_total',
  'Attempts at a link, by what came of them.',
  ['dataset', 'outcome'],
);

const OUTCOMES = [
  'article',
  'not_article',
  'paywalled',
  '404',
  '403',
  'redirect',
  'failed',
  'outage',
  'postponed',
];

startAtZero(linksVerified, { status: ['article', 'not_article'] });

export const startCounters = (dataset: string): void =>
  startAtZero(linksFetched, { dataset: [dataset], outcome: OUTCOMES });
