import { EVENTS_EXCHANGE } from '@sluice/contracts';
import { type Channel, type ChannelModel, type ConfirmChannel, connect } from 'amqplib';
import { bindingsOf, FIXED_QUEUES, type Queue } from '../topology.js';

const HEARTBEAT_SECONDS = 10;
const CONNECT_TIMEOUT_MS = 10_000;
const REPLY_TIMEOUT_MS = 10_000;

/** Connects with heartbeats, which are what expose a connection that hangs. */
export async function connectToBroker(
  url: string,
  name: string,
  signal?: AbortSignal,
): Promise<ChannelModel> {
  const address = new URL(url);
  if (!address.searchParams.has('heartbeat'))
    address.searchParams.set('heartbeat', String(HEARTBEAT_SECONDS));
  const options = {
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

export async function declareQueue(channel: Channel, queue: Queue): Promise<{ messageCount: number }> {
  const { expiresAfterSeconds } = queue.definition;
  const declared = await channel.assertQueue(queue.name, {
    durable: true,
    ...(expiresAfterSeconds && { messageTtl: expiresAfterSeconds * 1000 }),
  });
  for (const binding of bindingsOf(queue)) await channel.bindQueue(queue.name, EVENTS_EXCHANGE, binding);
  return declared;
}

/**
 * One connection with the topology declared. Any fault ends the whole link, and its user opens another:
 * a single way to recover, which also restores a broker that came back empty.
 */
export class BrokerLink {
  channel!: ConfirmChannel;
  isBlocked = false;
  private connection!: ChannelModel;
  private readonly socket = new AbortController();
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly declared = new Set<string>();

  private constructor(private readonly onEnd: (reason: string) => void) {}

  static async open(url: string, name: string, onEnd: (reason: string) => void): Promise<BrokerLink> {
    const link = new BrokerLink(onEnd);
    await link.within(link.setUp(url, name)).catch((error: unknown) => {
      link.socket.abort();
      throw error;
    });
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

  async declareOnce(queue: Queue): Promise<void> {
    if (this.declared.has(queue.name)) return;
    await this.within(declareQueue(this.channel, queue));
    this.declared.add(queue.name);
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

  private async setUp(url: string, name: string): Promise<void> {
    this.connection = await connectToBroker(url, name, this.socket.signal);
    this.connection.on('close', (error?: Error) => this.end(error?.message ?? 'closed'));
    this.connection.on('blocked', () => (this.isBlocked = true));
    this.connection.on('unblocked', () => (this.isBlocked = false));
    const channel = this.watch(await this.connection.createConfirmChannel());
    await channel.assertExchange(EVENTS_EXCHANGE, 'topic', { durable: true });
    for (const queue of FIXED_QUEUES) {
      await declareQueue(channel, queue);
      this.declared.add(queue.name);
    }
    this.channel = channel;
  }

  private watch<T extends Channel>(channel: T): T {
    channel.on('error', (error: Error) => this.end(error.message));
    return channel;
  }
}

/** Does what a service does at start-up, which tries the user's rights too, and gives the broker's version. */
export async function tryBroker(url: string): Promise<string> {
  const link = await BrokerLink.open(url, 'sluice check', () => undefined);
  await link.close();
  return link.brokerVersion;
}
