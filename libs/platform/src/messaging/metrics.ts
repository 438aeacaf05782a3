import { counter, secondsHistogram } from '@sluice/platform/telemetry';

export const messagesPublished = counter('sluice_messages_published_total', 'Messages put in the outbox.', [
  'event',
]);

export const messagesHandled = counter(
  'sluice_messages_handled_total',
  'Deliveries by outcome: handled, skipped (a duplicate or an early timer), retried or dead.',
  ['queue', 'outcome'],
);

export const batchSeconds = secondsHistogram('sluice_message_batch_seconds', 'Time to handle one batch.', [
  'queue',
]);
