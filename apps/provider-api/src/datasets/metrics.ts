import { gauge } from '@sluice/platform/telemetry';

export const sourcesByState = gauge('sluice_news_sources', "A dataset's outlets in each state.", [
  'dataset',
  'state',
]);
export const sourceState = gauge('sluice_news_source_state', 'It is 1 for the state that an outlet is in.', [
  'dataset',
  'source',
  'state',
]);
export const sourcesBelowRate = gauge(
  'sluice_news_sources_below_rate',
  'Outlets that are far below their usual rate.',
  ['dataset'],
);
