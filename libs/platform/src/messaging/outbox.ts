import { Injectable } from '@nestjs/common';
import {
  type Envelope,
  type EventDefinition,
  type QueueDefinition,
  routingKeyOf,
  SCHEMA_VERSION,
} from '@sluice/contracts';
import { storableText, type Transaction } from '@sluice/platform/database';
import { EventEmitter } from 'node:events';
import { v7 as uuid } from 'uuid';
import { messagesPublished } from './metrics.js';
import { queuesReachedBy } from './topology.js';

/** Where a message comes from. A received message will do: its own id becomes the causation id. */
export interface Cause {
  correlationId: string;
  messageId?: string;
}

export interface OutgoingMessage {
  event: EventDefinition;
  envelope: Envelope;
  routingKey: string;
  subject: string | null;
  body: string;
}

export function message<T extends object>(
  event: EventDefinition<T>,
  payload: T,
  cause: Cause,
): OutgoingMessage {
  const envelope: Envelope = {
    messageId: uuid(),
    correlationId: cause.correlationId,
    causationId: cause.messageId ?? cause.correlationId,
    schemaVersion: SCHEMA_VERSION,
    occurredAt: new Date().toISOString(),
  };
  const subject = event.subjectOf?.(payload);
  return {
    event,
    envelope,
    routingKey: routingKeyOf(event, payload),
    subject: subject === undefined ? null : storableText(subject),
    body: JSON.stringify({ ...payload, ...envelope }),
  };
}

// PostgreSQL takes 65,535 parameters in a statement.
const ROWS_PER_INSERT = 2000;

/** Stores messages in the transaction that causes them, so that both happen or neither does. */
@Injectable()
export class Outbox extends EventEmitter<{ committed: [queues: string[]] }> {
  async publish(tx: Transaction, messages: readonly OutgoingMessage[]): Promise<void> {
    for (let start = 0; start < messages.length; start += ROWS_PER_INSERT) {
      const batch = messages.slice(start, start + ROWS_PER_INSERT);
      const deliveries = batch.flatMap(({ event, routingKey, envelope }) =>
        queuesReachedBy(event, routingKey).map((queue) => ({ queue, id: envelope.messageId })),
      );
      // Bodies are parameters of their own: inside an array they would be escaped and parsed again.
      await tx.query(
        `WITH stored AS (
           INSERT INTO outbox (message_id, routing_key, correlation_id, causation_id, subject, body)
           SELECT id, routing_key, correlation_id, causation_id, subject, body
           FROM unnest($1::uuid[], $2::text[], $3::uuid[], $4::uuid[], $5::text[],
                       ARRAY[${batch.map((_, index) => `$${index + 8}::text`).join(',')}])
                AS given (id, routing_key, correlation_id, causation_id, subject, body))
         INSERT INTO inbox (message_id, queue, sent_at) SELECT *, now() FROM unnest($6::uuid[], $7::text[])`,
        [
          batch.map(({ envelope }) => envelope.messageId),
          batch.map(({ routingKey }) => routingKey),
          batch.map(({ envelope }) => envelope.correlationId),
          batch.map(({ envelope }) => envelope.causationId),
          batch.map(({ subject }) => subject),
          deliveries.map(({ id }) => id),
          deliveries.map(({ queue }) => queue),
          ...batch.map(({ body }) => body),
        ],
      );
      const events = batch.map(({ event }) => event.name);
      const queues = [...new Set(deliveries.map(({ queue }) => queue))];
      tx.afterCommit(() => {
        for (const event of events) messagesPublished.inc({ event });
        this.emit('committed', queues);
      });
    }
  }

  /** Sets a timer: the message reaches that one queue at `dueAt`, and never passes the exchange. */
  schedule(tx: Transaction, queue: QueueDefinition, timer: OutgoingMessage, dueAt: Date): Promise<void> {
    return this.sendToQueue(tx, queue.name, { ...timer, ...timer.envelope }, { dueAt });
  }

  /** Stores a message for one queue alone, as timers, retries and replays need. */
  async sendToQueue(
    tx: Transaction,
    queue: string,
    sent: { messageId: string; correlationId: string | null; routingKey: string; body: string },
    { dueAt, delayMs = 0, attempts = 0 }: { dueAt?: Date; delayMs?: number; attempts?: number } = {},
  ): Promise<void> {
    await tx.query(
      `WITH stored AS (
         INSERT INTO outbox (message_id, routing_key, correlation_id, body, published_at)
         VALUES ($1, $2, $3, $4, now()) ON CONFLICT (message_id) DO NOTHING)
       INSERT INTO inbox (message_id, queue, due_at, attempts)
       VALUES ($1, $5, coalesce($6, now()) + $7 * interval '1 ms', $8)
       ON CONFLICT (message_id, queue)
       DO UPDATE SET due_at = excluded.due_at, attempts = excluded.attempts, sent_at = NULL`,
      [sent.messageId, sent.routingKey, sent.correlationId, sent.body, queue, dueAt, delayMs, attempts],
    );
    tx.afterCommit(() => this.emit('committed', [queue]));
  }
}
