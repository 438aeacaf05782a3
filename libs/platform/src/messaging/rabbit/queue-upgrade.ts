// RabbitMQ cannot change a queue's type, so a classic queue of an earlier release is emptied, deleted and
// declared again. Nothing leaves it before the database has it, so the upgrade may be cut short at any point.
import { type Database, storableText } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import type { Channel, ConsumeMessage } from 'amqplib';
import { v7 as uuid } from 'uuid';
import { insertDirect, markUnsent } from '../message-store.js';
import type { Queue } from '../topology.js';
import { type BrokerLink, isOfOtherType, ttlOf } from './broker-link.js';
import { deliveryOf } from './wire-format.js';

const PREFETCH = 500;

/** Sluice's own messages are in the database already. Those of other programs are put there. */
async function keep(database: Database, queue: Queue, messages: ConsumeMessage[]): Promise<void> {
  const foreign = messages.map(deliveryOf).filter(({ inboxId }) => inboxId === undefined);
  if (foreign.length === 0) return;
  await database.transaction(async (tx) => {
    for (const { routingKey, body } of foreign) {
      const kept = { routingKey: storableText(routingKey), body: storableText(body) };
      await insertDirect(tx, queue.name, { ...kept, messageId: uuid(), correlationId: null }, {});
    }
  });
}

async function emptyAndDelete(link: BrokerLink, channel: Channel, database: Database, queue: Queue) {
  const arrived: ConsumeMessage[] = [];
  const settle = async () => {
    const batch = arrived.splice(0);
    await keep(database, queue, batch);
    if (batch.length > 0) channel.ack(batch.at(-1)!, true);
  };
  await link.within(channel.prefetch(PREFETCH));
  // A quorum queue ignores "exclusive", so a queue that another replica has just upgraded is told by its type.
  const { consumerTag } = await link.within(
    channel.consume(queue.name, (delivery) => delivery && arrived.push(delivery), { exclusive: true }),
  );
  await link.within(channel.assertQueue(queue.name, { durable: true, messageTtl: ttlOf(queue) }));
  while ((await link.within(channel.checkQueue(queue.name))).messageCount > 0) await settle();
  await link.within(channel.cancel(consumerTag));
  await settle();
  await link.within(channel.deleteQueue(queue.name, { ifEmpty: true, ifUnused: true }));
}

/** Fails while another process consumes the queue, since the broker then refuses each step. */
export async function upgradeQueue(link: BrokerLink, database: Database, queue: Queue): Promise<void> {
  await link.attempt((channel) => emptyAndDelete(link, channel, database, queue));
  await link.declare(queue).catch((error: unknown) => {
    if (!isOfOtherType(error)) throw error;
    throw new SluiceError(
      `The queue ${queue.name} cannot be upgraded while it is in use. Stop every process of Sluice 0.1.0.`,
    );
  });
  await markUnsent(database, queue.name, 0);
  log.info({ queue: queue.name }, 'The queue is now a quorum queue');
}
