import { RUN_TIERS, SPORTS } from '@sluice/contracts';
import { counter, secondsHistogram, startAtZero } from '@sluice/platform/telemetry';

export const espnRequests = counter(
  'sluice_espn_requests_total',
  'Requests to ESPN by outcome: document, unavailable, blocked or error.',
  ['host', 'outcome'],
);

export const espnRequestSeconds = secondsHistogram('sluice_espn_request_seconds', 'Time to a whole answer.', [
  'host',
]);

export const documentsAnswered = counter(
  'sluice_documents_answered_total',
  'Answers to document requests, by where they came from: espn or store.',
  ['sport', 'tier', 'source'],
);
startAtZero(documentsAnswered, { sport: SPORTS, tier: [...RUN_TIERS, 'none'], source: ['espn', 'store'] });
