import type { Database } from '@sluice/platform/database';
import { WorkLoop } from '@sluice/platform/work';
import { Bus, type DelayMechanism } from './bus.js';
import { dueDeliveries, queuesWithDueMessages } from './message-store.js';
import type { Outbox } from './outbox.js';
import type { Delivery } from './received-message.js';
import type { Queue } from './topology.js';

// Commits in this process wake a queue at once. The poll finds timers and other processes' messages.
const POLL_MS = 500;

/** The bus without a broker: consumers read their inbox rows. */
export class DatabaseBus extends Bus {
  readonly isConnected = true;
  readonly isBlocked = false;
  readonly publishesOutbox = false;
  private readonly consumers = new Map<string, WorkLoop>();
  private readonly watcher = new WorkLoop('Watching the inbox', () => this.wakeQueuesWithWork());

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {
    super();
  }

  start(): void {
    this.outbox.on('committed', (queues) => queues.forEach((queue) => this.consumers.get(queue)?.wake()));
    this.watcher.start();
  }

  consume(queue: Queue, deliver: (batch: Delivery[]) => Promise<void>): void {
    const consumer = new WorkLoop(`Consuming ${queue.name}`, async () => {
      const batch = await dueDeliveries(this.database, queue.name, queue.definition.batchSize);
      if (batch.length === 0) return Infinity;
      await deliver(batch);
      return 0;
    });
    this.consumers.set(queue.name, consumer);
    consumer.start();
  }

  async stopConsuming(): Promise<void> {
    await Promise.all([this.watcher, ...this.consumers.values()].map((loop) => loop.stop()));
  }

  async delayMechanism(): Promise<DelayMechanism> {
    return 'database';
  }

  close(): Promise<void> {
    return this.stopConsuming();
  }

  private async wakeQueuesWithWork(): Promise<number> {
    if (this.consumers.size === 0) return POLL_MS;
    const queues = await queuesWithDueMessages(this.database, [...this.consumers.keys()]);
    for (const { name } of queues) this.consumers.get(name)?.wake();
    return POLL_MS;
  }
}
