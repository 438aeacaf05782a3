import { Injectable } from '@nestjs/common';
import { Database, isDatabaseOutage, type Transaction } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { log, withLogContext } from '@sluice/platform/telemetry';
import { backoffMs } from '@sluice/platform/work';
import { v7 as uuid } from 'uuid';
import { DeadLetters } from './dead-letters.js';
import { batchSeconds, messagesHandled } from './metrics.js';
import { Outbox } from './outbox.js';
import { decode, type Delivery, MalformedMessageError, type Received } from './received-message.js';
import type { Queue } from './topology.js';

export type BatchHandler = (messages: Received[], tx: Transaction) => Promise<void>;

interface Decoded extends Delivery {
  received: Received;
}

const MAX_ATTEMPTS = 6;
const RETRY_BACKOFF = { baseMs: 500, maxMs: 60_000 };

/**
 * Runs a handler in the transaction that removes its messages from the inbox, so each takes effect once
 * however often it is delivered. It owns retries and dead letters, for both buses.
 */
@Injectable()
export class Dispatcher {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly deadLetters: DeadLetters,
  ) {}

  /** When it resolves, every delivery may be acknowledged. It rejects only if the database is away. */
  async dispatch(queue: Queue, deliveries: Delivery[], handler: BatchHandler): Promise<void> {
    const batch: Decoded[] = [];
    for (const delivery of deliveries) {
      try {
        batch.push({ ...delivery, received: decode(delivery, queue.definition) });
      } catch (error) {
        if (!(error instanceof MalformedMessageError)) throw error;
        await this.refuse(queue, delivery, `Malformed message: ${error.message}`);
      }
    }
    if (batch.length > 0) await this.handleOrIsolate(queue, batch, handler);
  }

  private async handleOrIsolate(queue: Queue, batch: Decoded[], handler: BatchHandler): Promise<void> {
    const { correlationId } = batch[0]!.received;
    const isOneRun = batch.every(({ received }) => received.correlationId === correlationId);
    await withLogContext({ dataset: queue.dataset, ...(isOneRun && { correlationId }) }, async () => {
      try {
        await this.handle(queue, batch, handler);
      } catch (error) {
        if (isDatabaseOutage(error)) throw error;
        if (batch.length === 1) return this.retryOrBury(queue, batch[0]!, describeError(error));
        // Halving finds the message at fault without charging the others an attempt.
        const half = Math.ceil(batch.length / 2);
        await this.handleOrIsolate(queue, batch.slice(0, half), handler);
        await this.handleOrIsolate(queue, batch.slice(half), handler);
      }
    });
  }

  private async handle(queue: Queue, batch: Decoded[], handler: BatchHandler): Promise<void> {
    const endTimer = batchSeconds.startTimer({ queue: queue.name });
    const handled = await this.database.transaction(async (tx) => {
      const claimed = await this.claim(tx, queue, batch);
      const fresh = batch.filter(({ inboxId }) => inboxId === undefined || claimed.delete(inboxId));
      const messages = fresh.map(({ received }) => received);
      if (messages.length > 0) await handler(messages, tx);
      return messages.length;
    });
    endTimer();
    messagesHandled.inc({ queue: queue.name, outcome: 'handled' }, handled);
    messagesHandled.inc({ queue: queue.name, outcome: 'skipped' }, batch.length - handled);
  }

  /** Takes the rows that are due. A timer that came early is handed back, to be sent on for the time left. */
  private async claim(tx: Transaction, queue: Queue, batch: Decoded[]): Promise<Set<string>> {
    const rows = await tx.query<{ id: string; isDue: boolean }>(
      `WITH early AS (
         UPDATE inbox SET sent_at = NULL WHERE message_id = ANY($2) AND queue || '' = $1 AND due_at > now()
         RETURNING message_id),
       due AS (
         DELETE FROM inbox WHERE message_id = ANY($2) AND queue || '' = $1 AND due_at <= now()
         RETURNING message_id)
       SELECT message_id AS id, true AS "isDue" FROM due UNION ALL SELECT message_id, false FROM early`,
      // `queue || ''` keeps the planner on the primary key when the table's statistics are stale.
      [queue.name, batch.flatMap(({ inboxId }) => inboxId ?? [])],
    );
    if (rows.some((row) => !row.isDue)) tx.afterCommit(() => this.outbox.emit('committed', [queue.name]));
    return new Set(rows.filter((row) => row.isDue).map((row) => row.id));
  }

  private async retryOrBury(queue: Queue, failed: Decoded, reason: string): Promise<void> {
    const { event, payload, correlationId } = failed.received;
    const outcome = await this.database.transaction(async (tx) => {
      const attempts = await this.spendAttempt(tx, queue, failed);
      if (attempts === undefined) return 'skipped';
      const letter = { routingKey: failed.routingKey, body: failed.body, correlationId };
      if (attempts >= MAX_ATTEMPTS) {
        const subject = event.subjectOf?.(payload) ?? null;
        await this.deadLetters.add(tx, { ...letter, queue: queue.name, subject, reason, attempts });
        return 'dead';
      }
      const retry = { ...letter, messageId: failed.inboxId ?? uuid() };
      await this.outbox.sendToQueue(tx, queue.name, retry, {
        attempts,
        delayMs: backoffMs(attempts, RETRY_BACKOFF),
      });
      return 'retried';
    });
    messagesHandled.inc({ queue: queue.name, outcome });
    log.warn({ queue: queue.name, routingKey: failed.routingKey, outcome }, `A handler failed: ${reason}`);
  }

  /** Removes the inbox row and returns the attempts made, or nothing if another replica has dealt with it. */
  private async spendAttempt(
    tx: Transaction,
    queue: Queue,
    { inboxId }: Delivery,
  ): Promise<number | undefined> {
    if (inboxId === undefined) return 1;
    const [row] = await tx.query<{ attempts: number }>(
      'DELETE FROM inbox WHERE message_id = $1 AND queue = $2 RETURNING attempts + 1 AS attempts',
      [inboxId, queue.name],
    );
    return row?.attempts;
  }

  private async refuse(queue: Queue, { routingKey, body, inboxId }: Delivery, reason: string): Promise<void> {
    await this.database.transaction(async (tx) => {
      // A damaged copy must not use up the inbox row of the sound message that it was made from.
      await tx.query(
        `DELETE FROM inbox USING outbox WHERE inbox.message_id = $1 AND queue = $2
           AND outbox.message_id = $1 AND convert_to(body, 'UTF8') = $3`,
        [inboxId, queue.name, Buffer.from(body)],
      );
      const letter = { queue: queue.name, routingKey, body, reason };
      await this.deadLetters.add(tx, { ...letter, correlationId: null, subject: null, attempts: 1 });
    });
    messagesHandled.inc({ queue: queue.name, outcome: 'dead' });
    log.warn({ queue: queue.name, routingKey }, reason);
  }
}
