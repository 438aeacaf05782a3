import { EVENTS_EXCHANGE, eventOfRoutingKey } from '@sluice/contracts';
import type { Database, Transaction } from '@sluice/platform/database';
import { queueNamed, queuesReachedBy } from '../topology.js';
import { type BrokerLink, declareQueue } from './broker-link.js';
import type { SendDelayed } from './delays.js';
import { propertiesOf, STORED_MESSAGE_COLUMNS, type StoredMessage } from './wire-format.js';

const BATCH_SIZE = 250;
const PRESUMED_LOST_AFTER = `interval '10 seconds'`;

/** Moves messages from the database to RabbitMQ. A row is marked only after the broker confirms it. */
export class Relay {
  constructor(
    private readonly database: Database,
    private readonly delaySender: () => Promise<SendDelayed>,
  ) {}

  /** Returns true if there may be more to send. */
  async sendBatch(link: BrokerLink): Promise<boolean> {
    const [pending] = await this.database.query<{ events: boolean; direct: boolean }>(
      `SELECT (SELECT min(position) FROM outbox WHERE published_at IS NULL) IS NOT NULL AS events,
              (SELECT min(due_at) FROM inbox WHERE sent_at IS NULL) IS NOT NULL AS direct`,
    );
    const counts: number[] = [];
    if (pending?.events) counts.push(await this.database.transaction((tx) => this.publishEvents(tx, link)));
    if (pending?.direct) {
      const sendDelayed = await this.delaySender();
      counts.push(await this.database.transaction((tx) => this.sendDirect(tx, link, sendDelayed)));
    }
    return counts.includes(BATCH_SIZE);
  }

  /**
   * Finds what the broker has lost: messages long unhandled although their queue is empty. One that was only
   * slow is sent twice, which the inbox makes harmless. Returns true if it found any.
   */
  async sweep(link: BrokerLink, queueNames: string[]): Promise<boolean> {
    let foundLost = false;
    for (const queue of queueNames.flatMap((name) => queueNamed(name) ?? [])) {
      const { messageCount } = await link.within(declareQueue(link.channel, queue));
      if (messageCount > 0) continue;
      const lost = await this.database.query(
        `UPDATE inbox SET sent_at = NULL WHERE queue = $1 AND message_id IN (
           SELECT message_id FROM inbox JOIN outbox USING (message_id)
           WHERE queue = $1 AND sent_at IS NOT NULL AND published_at IS NOT NULL
             AND greatest(due_at, sent_at, published_at) < now() - ${PRESUMED_LOST_AFTER}
           FOR UPDATE OF inbox SKIP LOCKED)
         RETURNING 1`,
        [queue.name],
      );
      foundLost ||= lost.length > 0;
    }
    return foundLost;
  }

  private async publishEvents(tx: Transaction, link: BrokerLink): Promise<number> {
    const messages = await tx.query<StoredMessage>(
      `WITH sent AS (
         UPDATE outbox SET published_at = now() WHERE message_id = ANY(ARRAY(
           SELECT message_id FROM outbox WHERE published_at IS NULL ORDER BY position LIMIT $1
           FOR UPDATE SKIP LOCKED))
         RETURNING *)
       SELECT ${STORED_MESSAGE_COLUMNS} FROM sent ORDER BY position`,
      [BATCH_SIZE],
    );
    for (const routingKey of new Set(messages.map((stored) => stored.routingKey))) {
      const event = eventOfRoutingKey(routingKey);
      for (const name of event ? queuesReachedBy(event, routingKey) : [])
        await link.declareOnce(queueNamed(name)!);
    }
    for (const stored of messages) {
      link.channel.publish(
        EVENTS_EXCHANGE,
        stored.routingKey,
        Buffer.from(stored.body),
        propertiesOf(stored),
      );
    }
    await link.within(link.channel.waitForConfirms());
    return messages.length;
  }

  private async sendDirect(tx: Transaction, link: BrokerLink, sendDelayed: SendDelayed): Promise<number> {
    const messages = await tx.query<StoredMessage & { queue: string; delayMs: number }>(
      `WITH sent AS (
         UPDATE inbox SET sent_at = now() WHERE (message_id, queue) IN (
           SELECT message_id, queue FROM inbox WHERE sent_at IS NULL ORDER BY due_at LIMIT $1
           FOR UPDATE SKIP LOCKED)
         RETURNING message_id, queue, due_at)
       SELECT ${STORED_MESSAGE_COLUMNS}, queue, (extract(epoch FROM due_at - now()) * 1000)::float8 AS "delayMs"
       FROM sent JOIN outbox USING (message_id) ORDER BY due_at, message_id`,
      [BATCH_SIZE],
    );
    for (const stored of messages) {
      const queue = queueNamed(stored.queue);
      if (queue) await link.declareOnce(queue);
      const content = Buffer.from(stored.body);
      const properties = propertiesOf(stored, { isDirect: true });
      if (stored.delayMs <= 0) link.channel.sendToQueue(stored.queue, content, properties);
      else await link.within(sendDelayed(link.channel, stored.queue, stored.delayMs, content, properties));
    }
    await link.within(link.channel.waitForConfirms());
    return messages.length;
  }
}
