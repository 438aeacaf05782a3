import { ALL_QUEUES, type EventDefinition, type QueueDefinition } from '@sluice/contracts';

/** A queue as it exists on a bus: its definition, or one dataset's copy of it. */
export interface Queue {
  name: string;
  definition: QueueDefinition;
  dataset?: string;
}

export const FIXED_QUEUES: readonly Queue[] = ALL_QUEUES.filter((definition) => !definition.perDataset).map(
  (definition) => ({ name: definition.name, definition }),
);

export function queueNamed(name: string): Queue | undefined {
  const fixed = FIXED_QUEUES.find((queue) => queue.name === name);
  if (fixed) return fixed;
  const definition = ALL_QUEUES.find((queue) => queue.perDataset && name.startsWith(`${queue.name}.`));
  return definition && { name, definition, dataset: name.slice(definition.name.length + 1) };
}

/** The names of the queues that a message reaches, whether or not their services have ever started. */
export function queuesReachedBy(event: EventDefinition, routingKey: string): string[] {
  return ALL_QUEUES.filter((queue) => queue.events.includes(event)).map((queue) =>
    queue.perDataset ? queue.name + routingKey.slice(event.name.length) : queue.name,
  );
}

export function bindingsOf({ definition, dataset }: Queue): string[] {
  return definition.events.map((event) => `${event.name}.${dataset ?? '#'}`);
}
