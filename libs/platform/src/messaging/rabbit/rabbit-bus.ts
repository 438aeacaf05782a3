import type { Database } from '@sluice/platform/database';
import { log } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import { Bus, type DelayMechanism } from '../bus.js';
import { queuesWithBacklog } from '../message-store.js';
import type { Outbox } from '../outbox.js';
import type { Delivery } from '../received-message.js';
import type { Queue } from '../topology.js';
import { BrokerLink } from './broker-link.js';
import { hasDelayedMessagePlugin, sendThroughPlugin, sendThroughTtlQueue } from './delays.js';
import { QueueConsumer } from './queue-consumer.js';
import { upgradeQueue } from './queue-upgrade.js';
import { Relay } from './relay.js';

// A commit in this process wakes the relay at once. The poll finds what a dead process left behind.
const RELAY_POLL_MS = 2500;
const SWEEP_MS = 5000;
const FINAL_FLUSH_MS = 5000;

type Role = 'publisher' | 'consumer';

export class RabbitBus extends Bus {
  readonly publishesOutbox = true;
  // Two connections, because a broker short of memory blocks publishers and needs consumers to go on.
  private readonly links: Partial<Record<Role, BrokerLink>> = {};
  private readonly consumers: QueueConsumer[] = [];
  private readonly relay: Relay;
  private readonly connector = new WorkLoop('Connecting to RabbitMQ', () => this.connect());
  private readonly relayLoop = new WorkLoop('Publishing to RabbitMQ', () => this.relayStep());
  private hasPlugin?: Promise<boolean>;
  private nextSweepAt = Date.now() + SWEEP_MS;
  private isClosing = false;

  constructor(
    private readonly url: string,
    private readonly clientName: string,
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {
    super();
    this.relay = new Relay(database, async () =>
      (await this.delayMechanism()) === 'TTL queues' ? sendThroughTtlQueue : sendThroughPlugin,
    );
  }

  get isConnected(): boolean {
    return this.roles().every((role) => this.link(role));
  }

  get isBlocked(): boolean {
    return this.link('publisher')?.isBlocked ?? false;
  }

  start(): void {
    this.outbox.on('committed', () => this.relayLoop.wake());
    this.connector.start();
    this.relayLoop.start();
  }

  consume(queue: Queue, deliver: (batch: Delivery[]) => Promise<void>): void {
    const consumer = new QueueConsumer(queue, () => this.link('consumer'), deliver);
    this.consumers.push(consumer);
    consumer.loop.start();
    this.connector.wake();
  }

  async stopConsuming(): Promise<void> {
    await Promise.all(this.consumers.splice(0).map(({ loop }) => loop.stop()));
  }

  async delayMechanism(): Promise<DelayMechanism> {
    this.hasPlugin ??= hasDelayedMessagePlugin(this.url);
    try {
      return (await this.hasPlugin) ? 'delayed-message plugin' : 'TTL queues';
    } catch (error) {
      this.hasPlugin = undefined;
      throw error;
    }
  }

  async close(): Promise<void> {
    this.isClosing = true;
    await Promise.all([this.stopConsuming(), this.connector.stop(), this.relayLoop.stop()]);
    const deadline = Date.now() + FINAL_FLUSH_MS;
    // What is not sent now stays in the outbox for the next process.
    while (Date.now() < deadline && (await this.sendBatch().catch(() => false)));
    await Promise.all(Object.values(this.links).map((link) => link.close()));
  }

  private roles(): Role[] {
    return this.consumers.length > 0 ? ['publisher', 'consumer'] : ['publisher'];
  }

  private link(role: Role): BrokerLink | undefined {
    return this.links[role]?.isOpen ? this.links[role] : undefined;
  }

  private async connect(): Promise<number> {
    for (const role of this.roles().filter((candidate) => !this.link(candidate))) {
      this.links[role] = await BrokerLink.open(this.url, `sluice ${this.clientName} ${role}`, {
        onEnd: (reason) => this.onLinkEnd(role, reason),
        onClassicQueue: (link, queue) => upgradeQueue(link, this.database, queue),
      });
      log.info({ role }, 'Connected to RabbitMQ');
    }
    this.relayLoop.wake();
    for (const { loop } of this.consumers) loop.wake();
    return Infinity;
  }

  private onLinkEnd(role: Role, reason: string): void {
    if (this.isClosing) return;
    log.warn({ role }, `Lost the connection to RabbitMQ: ${reason}`);
    // The broker that comes back may be another one.
    this.hasPlugin = undefined;
    setTimeout(() => this.connector.wake(), 250).unref();
  }

  private async sendBatch(): Promise<boolean> {
    const link = this.link('publisher');
    return link !== undefined && !link.isBlocked && this.relay.sendBatch(link);
  }

  private async relayStep(): Promise<number> {
    if (await this.sendBatch()) return 0;
    const link = this.link('publisher');
    if (!link || link.isBlocked || Date.now() < this.nextSweepAt) return RELAY_POLL_MS;
    this.nextSweepAt = Date.now() + SWEEP_MS;
    return (await this.relay.sweep(link, await queuesWithBacklog(this.database))) ? 0 : RELAY_POLL_MS;
  }
}
