import { counter, gauge, secondsHistogram } from '@sluice/platform/telemetry';

export const articlesProcessed = counter(
  'sluice_articles_processed_total',
  'Articles that a processing step finished or set aside.',
  ['dataset', 'step', 'outcome'],
);

export const articlesWaiting = gauge('sluice_articles_waiting', 'Articles that wait for a processing step.', [
  'dataset',
  'step',
]);

export const articlesSetAside = gauge(
  'sluice_articles_set_aside',
  'Articles that a processing step could not handle.',
  ['dataset', 'step'],
);

export const batchSeconds = secondsHistogram(
  'sluice_processor_turn_seconds',
  "How long one step takes on one batch of a dataset's articles.",
  ['dataset', 'step'],
);
