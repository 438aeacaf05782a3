import { EVENTS_EXCHANGE, eventOfRoutingKey } from '@sluice/contracts';
import type { Database, Transaction } from '@sluice/platform/database';
import { log } from '@sluice/platform/telemetry';
import { claimUnpublished, claimUnsent, markUnsent, whatIsUnsent } from '../message-store.js';
import { messagesRefused } from '../metrics.js';
import { queueNamed, queuesReachedBy } from '../topology.js';
import type { BrokerLink } from './broker-link.js';
import type { SendDelayed } from './delays.js';
import { propertiesOf } from './wire-format.js';

const BATCH_SIZE = 250;
const PRESUMED_LOST_AFTER_MS = 10_000;
const WARN_EVERY_MS = 60_000;

/** Moves messages from the database to RabbitMQ. A row is marked only after the broker has answered for it. */
export class Relay {
  private nextWarningAt = 0;

  constructor(
    private readonly database: Database,
    private readonly delaySender: () => Promise<SendDelayed>,
  ) {}

  /** Returns true if there may be more to send. */
  async sendBatch(link: BrokerLink): Promise<boolean> {
    const pending = await whatIsUnsent(this.database);
    const counts: number[] = [];
    if (pending.events) counts.push(await this.database.transaction((tx) => this.publishEvents(tx, link)));
    if (pending.direct) {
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
      if ((await link.declare(queue)) > 0) continue;
      if (await markUnsent(this.database, queue.name, PRESUMED_LOST_AFTER_MS)) foundLost = true;
    }
    return foundLost;
  }

  private async publishEvents(tx: Transaction, link: BrokerLink): Promise<number> {
    const messages = await claimUnpublished(tx, BATCH_SIZE);
    for (const routingKey of new Set(messages.map((stored) => stored.routingKey))) {
      const event = eventOfRoutingKey(routingKey);
      for (const name of event ? queuesReachedBy(event, routingKey) : [])
        await link.declareOnce(queueNamed(name)!);
    }
    await link.publishEvents(
      messages.map((stored) => [stored.routingKey, Buffer.from(stored.body), propertiesOf(stored)]),
      (missed) => this.noteRefusals(missed),
    );
    return messages.length;
  }

  private noteRefusals(count: number): void {
    messagesRefused.inc(count);
    if (count === 0 || Date.now() < this.nextWarningAt) return;
    this.nextWarningAt = Date.now() + WARN_EVERY_MS;
    log.warn(
      `A queue bound to ${EVENTS_EXCHANGE} is full or down, and missed ${count} events. Other queues have them.`,
    );
  }

  private async sendDirect(tx: Transaction, link: BrokerLink, sendDelayed: SendDelayed): Promise<number> {
    const messages = await claimUnsent(tx, BATCH_SIZE);
    const { channel } = link;
    for (const stored of messages) {
      const queue = queueNamed(stored.queue);
      if (queue) await link.declareOnce(queue);
      const content = Buffer.from(stored.body);
      const properties = propertiesOf(stored, { isDirect: true });
      if (stored.delayMs <= 0) channel.sendToQueue(stored.queue, content, properties);
      else await link.within(sendDelayed(channel, stored.queue, stored.delayMs, content, properties));
    }
    await link.within(channel.waitForConfirms());
    return messages.length;
  }
}
