import { SeasonEvents, SeasonQueues } from '../seasons/events.js';
import type { EventDefinition, QueueDefinition } from './definitions.js';

export const ALL_EVENTS: readonly EventDefinition[] = [...Object.values(SeasonEvents)];

export const ALL_QUEUES: readonly QueueDefinition[] = [...Object.values(SeasonQueues)];

export function eventOfRoutingKey(routingKey: string): EventDefinition | undefined {
  return ALL_EVENTS.find((event) => routingKey === event.name || routingKey.startsWith(`${event.name}.`));
}
