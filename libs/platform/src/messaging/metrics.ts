import { ALL_EVENTS } from '@sluice/contracts';
import { counter, secondsHistogram, startAtZero } from '@sluice/platform/telemetry';
import { FIXED_QUEUES } from './topology.js';

export const messagesPublished = counter('sluice_messages_published_total', 'Messages put in the outbox.', [
  'event',
]);

export const messagesHandled = counter(
  'sluice_messages_handled_total',
  'Deliveries by outcome: handled, skipped (a duplicate or an early timer), retried or dead.',
  ['queue', 'outcome'],
);

startAtZero(messagesPublished, { event: ALL_EVENTS.map(({ name }) => name) });
startAtZero(messagesHandled, {
  queue: FIXED_QUEUES.map(({ name }) => name),
  outcome: ['handled', 'skipped', 'retried', 'dead'],
});

export const messagesRefused = counter(
  'sluice_messages_refused_total',
  "Events that a subscriber's queue missed, because it was full or down.",
);

export const batchSeconds = secondsHistogram('sluice_message_batch_seconds', 'Time to handle one batch.', [
  'queue',
]);
