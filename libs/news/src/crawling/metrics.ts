import { counter, gauge, secondsHistogram } from '@sluice/platform/telemetry';

export const requestsSent = counter(
  'sluice_news_requests_total',
  'Requests to news sites, by how they ended.',
  ['dataset', 'host', 'outcome'],
);
export const requestSeconds = secondsHistogram(
  'sluice_news_request_seconds',
  'Time until a news site answered.',
  ['dataset'],
);
export const hostPauses = counter('sluice_news_host_pauses_total', 'Pauses of news hosts.', [
  'dataset',
  'host',
]);
export const hostsInHand = gauge('sluice_news_hosts_in_hand', 'Hosts that this process is working on.', [
  'work',
]);
