import { Injectable } from '@nestjs/common';
import { type CustomTransportStrategy, type MessageHandler, Server } from '@nestjs/microservices';
import { ALL_QUEUES } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { WorkLoop } from '@sluice/platform/work';
import { lastValueFrom } from 'rxjs';
import { Bus } from './bus.js';
import { Dispatcher } from './dispatcher.js';
import { queuesWithBacklog } from './message-store.js';
import { Outbox } from './outbox.js';
import { FIXED_QUEUES, type Queue, queueNamed } from './topology.js';

const DATASET_QUEUE_POLL_MS = 2000;

/**
 * Connects `@EventPattern(queue.name)` methods to the bus. A method gets a batch of `Received` messages as
 * its `@Payload()` and the open transaction as its `@Ctx()`, and throws to have a message retried.
 *
 * Nest's own RabbitMQ transport does not fit: it wraps bodies in an envelope of its own, sets no message id,
 * and never settles a message whose handler throws.
 */
@Injectable()
export class BusTransport extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  private readonly consumed = new Set<string>();
  private readonly datasetQueueFinder = new WorkLoop('Finding dataset queues', async () => {
    this.consumeAll(await queuesWithBacklog(this.database));
    return DATASET_QUEUE_POLL_MS;
  });
  private readonly consumeAll = (names: string[]) => names.forEach((name) => this.consume(queueNamed(name)));

  constructor(
    private readonly bus: Bus,
    private readonly dispatcher: Dispatcher,
    private readonly outbox: Outbox,
    private readonly database: Database,
  ) {
    super();
  }

  listen(ready: (error?: Error) => void): void {
    for (const [name, handler] of this.messageHandlers) {
      const definition = ALL_QUEUES.find((queue) => queue.name === name);
      if (!definition) return ready(new Error(`@EventPattern names an unknown queue: ${name}`));
      if (handler.next) return ready(new Error(`The queue ${name} has two handlers`));
      if (definition.perDataset) this.datasetQueueFinder.start();
    }
    FIXED_QUEUES.forEach((queue) => this.consume(queue));
    this.outbox.on('committed', this.consumeAll);
    ready();
  }

  async close(): Promise<void> {
    this.outbox.off('committed', this.consumeAll);
    await this.datasetQueueFinder.stop();
    await this.bus.stopConsuming();
  }

  on(): never {
    throw new Error('The bus transport emits no events');
  }

  unwrap<T>(): T {
    return this.bus as T;
  }

  private consume(queue: Queue | undefined): void {
    const handler: MessageHandler | undefined = queue && this.messageHandlers.get(queue.definition.name);
    if (!queue || !handler || this.consumed.has(queue.name)) return;
    this.consumed.add(queue.name);
    this.bus.consume(queue, (batch) =>
      this.dispatcher.dispatch(queue, batch, async (messages, tx) => {
        await lastValueFrom(this.transformToObservable(await handler(messages, tx)), {
          defaultValue: undefined,
        });
      }),
    );
  }
}
