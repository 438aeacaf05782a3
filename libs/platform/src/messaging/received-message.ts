import {
  type DtoClass,
  Envelope,
  type EventDefinition,
  eventOfRoutingKey,
  isRecord,
  problemsOf,
  type QueueDefinition,
  SCHEMA_VERSION,
  schemaOf,
} from '@sluice/contracts';
import { storableText } from '@sluice/platform/database';

export const MAX_MESSAGE_BYTES = 1_000_000;

/** A message as a bus hands it over. */
export interface Delivery {
  routingKey: string;
  body: string;
  /** The key of its inbox row. A message from another program has none. */
  inboxId?: string;
}

/** A checked message, as a handler gets it. */
export interface Received<T extends object = object> extends Envelope {
  event: EventDefinition<T>;
  payload: T;
}

/** Narrows a message from a queue that carries several events. */
export function isEvent<T extends object>(
  received: Received,
  event: EventDefinition<T>,
): received is Received<T> {
  return received.event === event;
}

export class MalformedMessageError extends Error {}

// Only declared fields are kept, so a newer publisher may add others.
function readAs<T extends object>(dto: DtoClass<T>, json: Record<string, unknown>): T {
  const instance = new dto();
  for (const field of Object.keys(schemaOf(dto).properties ?? {})) {
    const value = json[field];
    if (value !== undefined)
      Reflect.set(instance, field, typeof value === 'string' ? storableText(value) : value);
  }
  const problems = problemsOf(instance);
  if (problems.length > 0) throw new MalformedMessageError(problems.map(({ message }) => message).join('; '));
  return instance;
}

export function decode({ routingKey, body }: Delivery, queue: QueueDefinition): Received {
  const event = eventOfRoutingKey(routingKey);
  if (!event || ![...queue.events, ...(queue.directEvents ?? [])].includes(event)) {
    throw new MalformedMessageError(`this queue takes no message with the key ${routingKey}`);
  }
  if (body.length > MAX_MESSAGE_BYTES) throw new MalformedMessageError('the body is over 1 MB');
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    throw new MalformedMessageError('the body is not JSON');
  }
  if (!isRecord(json)) throw new MalformedMessageError('the body is not a JSON object');
  if (typeof json.schemaVersion === 'number' && json.schemaVersion !== SCHEMA_VERSION) {
    throw new MalformedMessageError(
      `schema version ${json.schemaVersion} is unknown; this is ${SCHEMA_VERSION}`,
    );
  }
  return { ...readAs(Envelope, json), event, payload: readAs(event.payload, json) };
}
