import type { DtoClass } from '../validation/json-schema.js';

/** One kind of message. Its routing key is `name`, then the values of `keyParts`. */
export interface EventDefinition<T extends object = object> {
  name: string;
  keyParts: readonly string[];
  description: string;
  payload: DtoClass<T>;
  /** The values of `keyParts` for one payload. */
  keyOf(payload: T): string[];
  /** What the message is about, for the message log: a URL, say. */
  subjectOf?(payload: T): string;
}

export function defineEvent<T extends object>(definition: EventDefinition<T>): EventDefinition<T> {
  return definition;
}

export function routingKeyOf<T extends object>(event: EventDefinition<T>, payload: T): string {
  return [event.name, ...event.keyOf(payload)].join('.');
}

/** A queue that a Sluice service consumes. */
export interface QueueDefinition {
  name: string;
  /** The events routed here from the exchange. */
  events: readonly EventDefinition[];
  /** The events sent straight here, as timers are. */
  directEvents?: readonly EventDefinition[];
  /** The most messages handled in one transaction. */
  batchSize: number;
  /** One queue per dataset, named `<name>.<dataset>`. Each event's only key part must be the dataset. */
  perDataset?: boolean;
  /** Set when messages only wake a worker whose backlog is in a table, so old ones may be dropped. */
  expiresAfterSeconds?: number;
}
