import { WorkLoop } from '@sluice/platform/work';
import type { Channel, ConsumeMessage } from 'amqplib';
import type { Delivery } from '../received-message.js';
import type { Queue } from '../topology.js';
import type { BrokerLink } from './broker-link.js';
import { deliveryOf } from './wire-format.js';

interface Subscription {
  link: BrokerLink;
  channel: Channel;
  arrived: ConsumeMessage[];
}

/** Consumes one queue. Whatever arrives while a batch is being handled forms the next batch. */
export class QueueConsumer {
  private subscription?: Subscription;
  readonly loop: WorkLoop;

  constructor(
    private readonly queue: Queue,
    private readonly currentLink: () => BrokerLink | undefined,
    private readonly deliver: (batch: Delivery[]) => Promise<void>,
  ) {
    this.loop = new WorkLoop(`Consuming ${queue.name}`, () => this.step());
  }

  private async step(): Promise<number> {
    const link = this.currentLink();
    if (!link) return Infinity;
    await link.declareOnce(this.queue);
    if (this.subscription?.link !== link) this.subscription = await this.subscribe(link);
    const { channel, arrived } = this.subscription;
    const batch = arrived.slice(0, this.queue.definition.batchSize);
    if (batch.length === 0) return Infinity;
    await this.deliver(batch.map(deliveryOf));
    arrived.splice(0, batch.length);
    // Unacknowledged on a link that has ended, they come again and the inbox drops them.
    if (link.isOpen) channel.ack(batch.at(-1)!, true);
    return 0;
  }

  private async subscribe(link: BrokerLink): Promise<Subscription> {
    const channel = await link.openChannel();
    const arrived: ConsumeMessage[] = [];
    await link.within(channel.prefetch(2 * this.queue.definition.batchSize));
    await link.within(
      channel.consume(this.queue.name, (delivery) => {
        if (!delivery) return link.end(`the queue ${this.queue.name} was deleted`);
        arrived.push(delivery);
        this.loop.wake();
      }),
    );
    return { link, channel, arrived };
  }
}
