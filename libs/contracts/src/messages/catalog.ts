import { ArticleEvents, ArticleQueues } from '../articles/events.js';
import { NewsEvents, NewsQueues } from '../news/events.js';
import { SeasonEvents, SeasonQueues } from '../seasons/events.js';
import type { EventDefinition, QueueDefinition } from './definitions.js';

export const ALL_EVENTS: readonly EventDefinition[] = [
  ...Object.values(SeasonEvents),
  ...Object.values(NewsEvents),
  ...Object.values(ArticleEvents),
];

export const ALL_QUEUES: readonly QueueDefinition[] = [
  ...Object.values(SeasonQueues),
  ...Object.values(NewsQueues),
  ...Object.values(ArticleQueues),
];

export function eventOfRoutingKey(routingKey: string): EventDefinition | undefined {
  return ALL_EVENTS.find((event) => routingKey === event.name || routingKey.startsWith(`${event.name}.`));
}
