import { connect } from 'amqplib';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { management } from '../support/private-servers.js';
import { until } from '../support/until.js';

const EXCHANGE = 'sluice.events';
const OWN_QUEUE = 'chaos.subscriber';
const BUSY_QUEUES = [
  'sluice.season-producer.documents',
  'sluice.espn-fetcher.documents',
  'sluice.article-processor.articles',
];
const DOCUMENT_KEY = 'document.created.espn.football-ncaa.venue';

/** A program outside Sluice: it subscribes to every event with a durable queue, and meddles with messages. */
export class BrokerClient {
  seenIds = new Set();
  /** The bad messages sent. `mayBeLost` marks those sent before the broker lost its data. */
  badMessages = [];
  #recent = [];
  #node;
  #connection;
  #channel;

  /** Connects to a node of the broker, by default the same as before. */
  async connect(node = this.#node) {
    this.#node = node;
    this.#connection = (await connect(`${node.url}?heartbeat=0`)).on('error', () => undefined);
    const channel = (this.#channel = await this.#connection.createConfirmChannel());
    await channel.assertExchange(EXCHANGE, 'topic', { durable: true });
    await channel.assertQueue(OWN_QUEUE, { durable: true, arguments: { 'x-queue-type': 'quorum' } });
    await channel.bindQueue(OWN_QUEUE, EXCHANGE, '#');
    await channel.consume(OWN_QUEUE, (message) => {
      this.seenIds.add(message.properties.messageId);
      if (!message.properties.headers?.copy) this.#recent = [...this.#recent.slice(-199), message];
      channel.ack(message);
    });
  }

  /** Reads the subscriber's queue to its end, which a marker shows. */
  async catchUp() {
    const messageId = randomUUID();
    this.#channel.sendToQueue(OWN_QUEUE, Buffer.alloc(0), { messageId, headers: { copy: true } });
    await until(() => this.seenIds.has(messageId), { what: 'the subscriber to catch up' });
  }

  close() {
    return this.#connection.close().catch(() => undefined);
  }

  /** Publishes some of the latest events again. */
  async double(random) {
    await until(() => this.#recent.length > 0, { what: 'a first event' });
    const messages = [
      ...this.#recent.slice(-10),
      ...Array.from({ length: 10 }, () => random.pick(this.#recent)),
    ];
    for (const { fields, content, properties } of messages) {
      const headers = { ...properties.headers, copy: true };
      this.#channel.publish(EXCHANGE, fields.routingKey, content, { ...properties, headers });
    }
    await this.#channel.waitForConfirms();
  }

  /** Takes a share of Sluice's own deliveries for a while, and puts them back last first. */
  async reorder(holdMs) {
    await this.#sluiceHasDeclared();
    const channel = await this.#connection.createConfirmChannel();
    const held = [];
    const consumers = await Promise.all(
      BUSY_QUEUES.map((queue) => channel.consume(queue, (message) => held.push({ queue, message }))),
    );
    for (let round = 0; round < 5 && held.length < 2; round++) await sleep(holdMs);
    for (const { consumerTag } of consumers) await channel.cancel(consumerTag);
    for (const { queue, message } of held.toReversed()) {
      const { fields, content, properties } = message;
      const headers = { 'x-sluice-routing-key': fields.routingKey, ...properties.headers };
      channel.sendToQueue(queue, content, { ...properties, headers });
    }
    await channel.waitForConfirms();
    channel.ackAll();
    await channel.close();
    return held.length > 0;
  }

  /** A second subscriber whose queue is full, so that the broker refuses events, until `meanwhile` ends. */
  async refuse(meanwhile) {
    const limits = { 'x-max-length': 1, 'x-overflow': 'reject-publish' };
    const { queue } = await this.#channel.assertQueue('', { exclusive: true, arguments: limits });
    await this.#channel.bindQueue(queue, EXCHANGE, '#');
    await meanwhile();
    const { messageCount } = await this.#channel.deleteQueue(queue);
    return messageCount > 0;
  }

  sendMalformed(random) {
    return this.#sendBad(
      random.pick([
        (mark) => `not JSON ${mark}`,
        (mark) => `["${mark}"]`,
        (mark) => `{"mark":"${mark}","documentJson":"{\\"id`,
        (mark) => JSON.stringify({ mark, schemaVersion: 1, messageId: 7 }),
        (mark) => `\u0000\ud800${mark}`,
      ]),
    );
  }

  /** A real event, with the headers of the original, that claims another version. */
  async sendUnknownVersion() {
    const isDocument = ({ fields }) => fields.routingKey.startsWith('document.created');
    const original = this.#recent.findLast(isDocument);
    const fields = original ? JSON.parse(original.content) : {};
    await this.#sendBad((mark) => JSON.stringify({ mark, ...fields, schemaVersion: 99 }), original);
  }

  /** Sluice must restore its own queues in a broker that came back empty. */
  #sluiceHasDeclared() {
    const areBound = async () => {
      const bindings = await management(this.#node.managementUrl, 'GET', 'bindings');
      const bound = bindings
        .filter(({ source }) => source === EXCHANGE)
        .map(({ destination }) => destination);
      return BUSY_QUEUES.every((queue) => bound.includes(queue));
    };
    return until(areBound, { what: "Sluice's queues", everyMs: 500 });
  }

  async #sendBad(bodyWith, original) {
    await this.#sluiceHasDeclared();
    const mark = `bad-message-${randomUUID()}`;
    this.#channel.publish(
      EXCHANGE,
      original?.fields.routingKey ?? DOCUMENT_KEY,
      Buffer.from(bodyWith(mark)),
      {
        persistent: true,
        headers: { ...original?.properties.headers, copy: true },
      },
    );
    await this.#channel.waitForConfirms();
    this.badMessages.push({ mark, mayBeLost: false });
  }
}
