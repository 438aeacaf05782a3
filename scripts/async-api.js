import { VERSION } from '../dist/libs/platform/src/package-info/index.js';
import {
  ALL_EVENTS,
  ALL_QUEUES,
  Envelope,
  EVENTS_EXCHANGE,
  schemaOf,
} from '../dist/libs/contracts/src/index.js';

/** In a message, a field that is not required may also be null. */
function withNulls({ properties = {}, required = [] }) {
  const nullable = (field) => ({
    ...field,
    type: [field.type, 'null'],
    ...(field.enum && { enum: [...field.enum, null] }),
  });
  const fields = Object.entries(properties).map(([name, field]) => [
    name,
    required.includes(name) || !field.type ? field : nullable(field),
  ]);
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

const schemaRef = (dto) => ({ $ref: `#/components/schemas/${dto.name}` });

function channelOf(event) {
  return {
    address: [event.name, ...event.keyParts.map((part) => `{${part}}`)].join('.'),
    description: event.description,
    parameters: Object.fromEntries(
      event.keyParts.map((part) => [
        part,
        { description: `The message's ${part}, in ${part === 'dataset' ? 'lower' : 'kebab'} case.` },
      ]),
    ),
    messages: {
      [event.name]: {
        correlationId: { location: '$message.payload#/correlationId' },
        payload: { allOf: [schemaRef(Envelope), schemaRef(event.payload)] },
      },
    },
    bindings: {
      amqp: { is: 'routingKey', exchange: { name: EVENTS_EXCHANGE, type: 'topic', durable: true } },
    },
  };
}

export function asyncApiDocument() {
  // Timers go straight to one queue, so no subscriber sees them.
  const timers = ALL_QUEUES.flatMap((queue) => queue.directEvents ?? []);
  const events = ALL_EVENTS.filter((event) => !timers.includes(event));
  const byName = (valueOf) => Object.fromEntries(events.map((event) => [event.name, valueOf(event)]));
  const dtos = [Envelope, ...events.map((event) => event.payload)];
  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Sluice events',
      version: VERSION,
      description: 'Persistent JSON messages, delivered at least once.',
    },
    defaultContentType: 'application/json',
    channels: byName(channelOf),
    operations: byName((event) => ({
      action: 'send',
      channel: { $ref: `#/channels/${event.name}` },
      bindings: { amqp: { deliveryMode: 2 } },
    })),
    components: { schemas: Object.fromEntries(dtos.map((dto) => [dto.name, withNulls(schemaOf(dto))])) },
  };
}
