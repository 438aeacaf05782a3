import type { Delivery } from './received-message.js';
import type { Queue } from './topology.js';

export type DelayMechanism = 'delayed-message plugin' | 'TTL queues' | 'database';

/** Carries the outbox's messages to their queues: RabbitMQ, or the database itself. */
export abstract class Bus {
  /** False while the bus cannot carry messages. */
  abstract readonly isConnected: boolean;

  /** True while the broker tells this process not to publish, as it does when short of memory or disk. */
  abstract readonly isBlocked: boolean;

  /** True when an outbox row must be kept until it is marked as published. */
  abstract readonly publishesOutbox: boolean;

  abstract start(): void;

  /** Hands `deliver` one batch at a time, and hands the batch over again if it rejects. */
  abstract consume(queue: Queue, deliver: (batch: Delivery[]) => Promise<void>): void;

  /** Lets the batches in hand finish, and takes no more. */
  abstract stopConsuming(): Promise<void>;

  abstract delayMechanism(): Promise<DelayMechanism>;

  /** Sends what it can of the outbox, then disconnects. */
  abstract close(): Promise<void>;
}
