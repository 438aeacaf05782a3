import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { log, withLogContext } from '@sluice/platform/telemetry';
import { isolateFailures, retryDelayMs, type RetryPolicy } from '@sluice/platform/work';
import { v7 as uuid } from 'uuid';
import { addDeadLetter } from './dead-letter-store.js';
import { claimDeliveries, dropMalformed, limitStatementTime, spendAttempt } from './message-store.js';
import { batchSeconds, messagesHandled } from './metrics.js';
import { Outbox } from './outbox.js';
import { decode, type Delivery, MalformedMessageError, type Received } from './received-message.js';
import type { Queue } from './topology.js';

export type BatchHandler = (messages: Received[], tx: Transaction) => Promise<void>;

interface Decoded extends Delivery {
  received: Received;
}

const RETRY: RetryPolicy = { maxAttempts: 6, backoff: { baseMs: 500, maxMs: 60_000 } };
// Each of these attempts holds the queue up for as long as a statement may run.
const RETRY_AFTER_TIMEOUT: RetryPolicy = { ...RETRY, maxAttempts: 3 };
const QUERY_CANCELED = '57014';

function contextOf({ dataset }: Queue, batch: Decoded[]) {
  const { correlationId } = batch[0]!.received;
  const isOneRun = batch.every(({ received }) => received.correlationId === correlationId);
  return { dataset, ...(isOneRun && { correlationId }) };
}

/**
 * Runs a handler in the transaction that removes its messages from the inbox, so each takes effect once
 * however often it is delivered. It owns retries and dead letters, for both buses.
 */
@Injectable()
export class Dispatcher {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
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
    await isolateFailures(
      batch,
      (some) => withLogContext(contextOf(queue, some), () => this.handle(queue, some, handler)),
      (one, error) => withLogContext(contextOf(queue, [one]), () => this.retryOrBury(queue, one, error)),
    );
  }

  private async handle(queue: Queue, batch: Decoded[], handler: BatchHandler): Promise<void> {
    const endTimer = batchSeconds.startTimer({ queue: queue.name });
    const handled = await this.database.transaction(async (tx) => {
      if (!this.database.embedded) await limitStatementTime(tx);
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

  private async claim(tx: Transaction, queue: Queue, batch: Decoded[]): Promise<Set<string>> {
    const rows = await claimDeliveries(
      tx,
      queue.name,
      batch.flatMap(({ inboxId }) => inboxId ?? []),
    );
    if (rows.some((row) => !row.isDue)) tx.afterCommit(() => this.outbox.emit('committed', [queue.name]));
    return new Set(rows.filter((row) => row.isDue).map((row) => row.id));
  }

  private async retryOrBury(queue: Queue, failed: Decoded, error: unknown): Promise<void> {
    const reason = describeError(error);
    const policy = (error as { code?: string }).code === QUERY_CANCELED ? RETRY_AFTER_TIMEOUT : RETRY;
    const { event, payload, correlationId } = failed.received;
    const outcome = await this.database.transaction(async (tx) => {
      const attempts = failed.inboxId ? await spendAttempt(tx, queue.name, failed.inboxId) : 1;
      if (attempts === undefined) return 'skipped';
      const letter = { routingKey: failed.routingKey, body: failed.body, correlationId };
      const delayMs = retryDelayMs(policy, attempts);
      if (delayMs === null) {
        const subject = event.subjectOf?.(payload) ?? null;
        await addDeadLetter(tx, { ...letter, queue: queue.name, subject, reason, attempts });
        return 'dead';
      }
      const retry = { ...letter, messageId: failed.inboxId ?? uuid() };
      await this.outbox.sendToQueue(tx, queue.name, retry, {
        attempts,
        delayMs,
      });
      return 'retried';
    });
    messagesHandled.inc({ queue: queue.name, outcome });
    log.warn({ queue: queue.name, routingKey: failed.routingKey, outcome }, `A handler failed: ${reason}`);
  }

  private async refuse(queue: Queue, delivery: Delivery, reason: string): Promise<void> {
    const { routingKey, body } = delivery;
    await this.database.transaction(async (tx) => {
      if (!(await dropMalformed(tx, queue.name, delivery))) return;
      const letter = { queue: queue.name, routingKey, body, reason };
      await addDeadLetter(tx, { ...letter, correlationId: null, subject: null, attempts: 1 });
    });
    messagesHandled.inc({ queue: queue.name, outcome: 'dead' });
    log.warn({ queue: queue.name, routingKey }, reason);
  }
}
