import { gauge } from '@sluice/platform/telemetry';

// All but the last two describe the store, so every process reports the same value: aggregate with max.
export const queueDepth = gauge('sluice_queue_depth', 'Due messages that a queue has yet to handle.', [
  'queue',
]);
export const outboxBacklog = gauge('sluice_outbox_backlog', 'Messages that RabbitMQ has yet to confirm.');
export const unattendedMessages = gauge(
  'sluice_unattended_messages',
  'Messages that wait for a service that is not running.',
  ['service'],
);
export const deadLetters = gauge('sluice_dead_letters', 'Messages that wait to be replayed or discarded.', [
  'queue',
]);
export const hostPausedSeconds = gauge('sluice_host_paused_seconds', "What is left of a host's pause.", [
  'host',
]);
export const pausedHosts = gauge('sluice_paused_hosts', 'Hosts that are paused.');
export const servicesAlive = gauge('sluice_services_alive', 'Processes with a recent heartbeat.', [
  'service',
]);

export const databaseUp = gauge('sluice_database_up', 'Whether the database answered this scrape in time.');
export const busUp = gauge('sluice_bus_up', 'Whether this process is connected to its bus.');
