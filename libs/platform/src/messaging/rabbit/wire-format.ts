import { SCHEMA_VERSION } from '@sluice/contracts';
import type { ConsumeMessage, Options } from 'amqplib';
import { validate as isUuid } from 'uuid';
import type { StoredMessage } from '../message-store.js';
import type { Delivery } from '../received-message.js';

/** Marks a message that has an inbox row, and holds the row's key. */
const INBOX_HEADER = 'x-sluice-inbox-id';
/** A message sent straight to a queue has the queue's name as its key, so its own travels here. */
const ROUTING_KEY_HEADER = 'x-sluice-routing-key';

export function propertiesOf(stored: StoredMessage, { isDirect = false } = {}): Options.Publish {
  return {
    persistent: true,
    contentType: 'application/json',
    messageId: stored.messageId,
    correlationId: stored.correlationId ?? undefined,
    headers: {
      'x-schema-version': SCHEMA_VERSION,
      [INBOX_HEADER]: stored.messageId,
      ...(stored.causationId && { 'x-causation-id': stored.causationId }),
      ...(isDirect && { [ROUTING_KEY_HEADER]: stored.routingKey }),
    },
  };
}

export function deliveryOf({ fields, properties, content }: ConsumeMessage): Delivery {
  const { [INBOX_HEADER]: inboxId, [ROUTING_KEY_HEADER]: routingKey } = properties.headers ?? {};
  return {
    routingKey: typeof routingKey === 'string' ? routingKey : fields.routingKey,
    body: content.toString(),
    inboxId: isUuid(inboxId) ? (inboxId as string) : undefined,
  };
}
