import { EVENTS_EXCHANGE } from '@sluice/contracts';
import { type Channel, type ChannelModel, type ConfirmChannel, connect, type Options } from 'amqplib';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { bindingsOf, FIXED_QUEUES, type Queue } from '../topology.js';

export const QUORUM = { 'x-queue-type': 'quorum' };

const PRECONDITION_FAILED = 406;
const HEARTBEAT_SECONDS = 10;
const CONNECT_TIMEOUT_MS = 10_000;
const REPLY_TIMEOUT_MS = 10_000;
/** How long to wait for confirms: at first, and while a subscriber's queue is known to withhold them. */
const CONFIRM_PATIENCE_MS = { usual: 5000, withheld: 100 };
const MISSED_AFTER_MS = 30_000;
/** The query parameters of RabbitMQ's URIs that name TLS files, and Node's options for them. */
const TLS_FILES = { cacertfile: 'ca', certfile: 'cert', keyfile: 'key' };

/** Connects with heartbeats, which are what expose a connection that hangs. */
export async function connectToBroker(
  url: string,
  name: string,
  signal?: AbortSignal,
): Promise<ChannelModel> {
  const address = new URL(url);
  if (!address.searchParams.has('heartbeat'))
    address.searchParams.set('heartbeat', String(HEARTBEAT_SECONDS));
  const tls = Object.entries(TLS_FILES).flatMap(([parameter, option]) =>
    address.searchParams.getAll(parameter).map((file) => [option, readFileSync(file)] as const),
  );
  const options = {
    ...Object.fromEntries(tls),
    timeout: CONNECT_TIMEOUT_MS,
    noDelay: true,
    signal,
    clientProperties: { connection_name: name },
  };
  const connection = await connect(address.href, options);
  // Each error is followed by `close`, or rejects the call that met it.
  connection.on('error', () => undefined);
  return connection;
}

export const ttlOf = ({ definition: { expiresAfterSeconds: seconds } }: Queue) => seconds && seconds * 1000;

/** Whether the broker refused a queue because it exists as another type, as those of release 0.1.0 do. */
export const isOfOtherType = (error: unknown) => (error as { code?: number }).code === PRECONDITION_FAILED;

interface LinkHandlers {
  onEnd(reason: string): void;
  onClassicQueue(link: BrokerLink, queue: Queue): Promise<void>;
}

/**
 * One connection with the topology declared. Any fault ends the whole link, and its user opens another:
 * a single way to recover, which also restores a broker that came back empty.
 */
export class BrokerLink {
  channel!: ConfirmChannel;
  isBlocked = false;
  private connection!: ChannelModel;
  /** Apart from `channel`, whose messages must not wait for a subscriber's confirms. */
  private eventChannel?: ConfirmChannel;
  private unanswered = 0;
  private readonly socket = new AbortController();
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly declared = new Set<string>();

  private constructor(private readonly onEnd: (reason: string) => void) {}

  static async open(url: string, name: string, { onEnd, onClassicQueue }: LinkHandlers): Promise<BrokerLink> {
    const link = new BrokerLink(onEnd);
    try {
      const channel = await link.within(link.setUp(url, name));
      for (const queue of FIXED_QUEUES) {
        await link.declare(queue).catch((error: unknown) => {
          if (!isOfOtherType(error)) throw error;
          return onClassicQueue(link, queue);
        });
      }
      link.channel = channel;
    } catch (error) {
      link.socket.abort();
      throw error;
    }
    return link;
  }

  get isOpen(): boolean {
    return !this.socket.signal.aborted;
  }

  /** Rejects if the link ends or the broker stays silent, so no caller waits for ever. */
  within<T>(reply: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      // A blocking broker does not notice a closed connection, so each new one would add to its load.
      const giveUp = () =>
        this.isBlocked
          ? fail(new Error('RabbitMQ blocks publishers, as it does when short of memory or disk'))
          : this.end('the broker did not answer in time');
      const timer = setTimeout(giveUp, REPLY_TIMEOUT_MS);
      const fail = (error: Error) => {
        clearTimeout(timer);
        this.waiting.delete(fail);
        reject(error);
      };
      this.waiting.add(fail);
      if (!this.isOpen) fail(new Error('The connection to RabbitMQ has ended'));
      reply.then((value) => {
        clearTimeout(timer);
        this.waiting.delete(fail);
        resolve(value);
      }, fail);
    });
  }

  get brokerVersion(): string {
    return this.connection.connection.serverProperties.version;
  }

  /** Declares a quorum queue with its bindings, and returns how many messages it holds. */
  async declare(queue: Queue): Promise<number> {
    const declareOn = async (channel: Channel) => {
      const options = { durable: true, messageTtl: ttlOf(queue), arguments: QUORUM };
      const { messageCount } = await this.within(channel.assertQueue(queue.name, options));
      for (const binding of bindingsOf(queue))
        await this.within(channel.bindQueue(queue.name, EVENTS_EXCHANGE, binding));
      return messageCount;
    };
    let outcome = await this.attempt(declareOn);
    if (queue.dataset && isOfOtherType(outcome)) {
      // A dataset's queue holds only wake-ups, which the inbox has too.
      await this.attempt((channel) => this.within(channel.deleteQueue(queue.name)));
      outcome = await this.attempt(declareOn);
    }
    if (outcome instanceof Error) throw outcome;
    this.declared.add(queue.name);
    return outcome;
  }

  async declareOnce(queue: Queue): Promise<void> {
    if (!this.declared.has(queue.name)) await this.declare(queue);
  }

  /** The broker closes a channel to refuse a request, so `work` gets its own. The refusal is returned. */
  async attempt<T>(work: (channel: Channel) => Promise<T>): Promise<T | Error> {
    const channel = await this.within(this.connection.createChannel());
    let refusal: Error | undefined;
    channel.on('error', (error: Error) => (refusal = error));
    try {
      return await work(channel);
    } catch (error) {
      if (refusal) return refusal;
      throw error;
    } finally {
      if (!refusal && this.isOpen) await this.within(channel.close());
    }
  }

  /**
   * Publishes events, and tells `onMissed` how many of them some queue did not take. The broker withholds a confirm, or
   * makes it negative, when any one subscriber's queue is full or down. All other queues have the event, so it
   * is not sent again. If one of Sluice's own queues missed it, the inbox has it.
   */
  async publishEvents(
    events: [routingKey: string, content: Buffer, Options.Publish][],
    onMissed: (count: number) => void,
  ): Promise<void> {
    const channel = (this.eventChannel ??= this.watch(
      await this.within(this.connection.createConfirmChannel()),
    ));
    let taken = 0;
    this.unanswered += events.length;
    const answers = events.map(
      (event) =>
        new Promise((resolve) =>
          channel.publish(EVENTS_EXCHANGE, ...event, (refusal) => {
            this.unanswered--;
            resolve((taken += Number(!refusal)));
          }),
        ),
    );
    const patience = new AbortController();
    const waited = sleep(
      CONFIRM_PATIENCE_MS[this.unanswered > events.length ? 'withheld' : 'usual'],
      undefined,
      { signal: patience.signal },
    );
    await Promise.race([Promise.all(answers), waited]).finally(() => patience.abort());
    if (taken === events.length) return;
    // A channel answers in order, so this reply proves that the broker is there and has routed every event.
    await this.within(channel.checkExchange(EVENTS_EXCHANGE));
    // A confirm that is only slow still comes, and is no miss.
    const lateness = sleep(MISSED_AFTER_MS, undefined, { ref: false });
    void Promise.race([Promise.all(answers), lateness]).then(() => onMissed(events.length - taken));
  }

  async openChannel(): Promise<Channel> {
    return this.watch(await this.within(this.connection.createChannel()));
  }

  end(reason: string): void {
    if (!this.isOpen) return;
    this.socket.abort();
    for (const fail of this.waiting) fail(new Error(`The connection to RabbitMQ ended: ${reason}`));
    if (this.channel) this.onEnd(reason);
  }

  async close(): Promise<void> {
    if (this.isOpen && !this.isBlocked) await this.within(this.connection.close()).catch(() => undefined);
    this.end('closed');
  }

  private async setUp(url: string, name: string): Promise<ConfirmChannel> {
    this.connection = await connectToBroker(url, name, this.socket.signal);
    this.connection.on('close', (error?: Error) => this.end(error?.message ?? 'closed'));
    this.connection.on('blocked', () => (this.isBlocked = true));
    this.connection.on('unblocked', () => (this.isBlocked = false));
    const channel = this.watch(await this.connection.createConfirmChannel());
    await channel.assertExchange(EVENTS_EXCHANGE, 'topic', { durable: true });
    return channel;
  }

  private watch<T extends Channel>(channel: T): T {
    channel.on('error', (error: Error) => this.end(error.message));
    return channel;
  }
}

/** Does what a service does at start-up, which tries the user's rights too, and gives the broker's version. */
export async function tryBroker(url: string): Promise<string> {
  const link = await BrokerLink.open(url, 'sluice check', {
    onEnd: () => undefined,
    onClassicQueue: async () => undefined,
  });
  await link.close();
  return link.brokerVersion;
}
