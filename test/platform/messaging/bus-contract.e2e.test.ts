import { EVENTS_EXCHANGE, NewsEvents } from '@sluice/contracts';
import { renderMetrics } from '@sluice/platform/telemetry';
import {
  countUnpublished,
  hasDelayedMessagePlugin,
  message,
  messagesOf,
  pruneMessages,
} from '@sluice/platform/messaging';
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasServers } from '../../support/deployment.js';
import { until } from '../../support/until.js';
import { QUEUE, request, startHarness } from './bus-harness.js';

const delayedUrl = process.env.SLUICE_TEST_DELAYED_AMQP_URL;
const BUSES = [
  { name: 'the database bus', mode: 'embedded', delays: 'database', isThere: true },
  { name: 'RabbitMQ', mode: 'deployed', delays: 'TTL queues', isThere: hasServers },
  {
    name: 'RabbitMQ with the plugin (SLUICE_TEST_DELAYED_AMQP_URL)',
    mode: hasServers ? 'deployed' : 'embedded',
    amqpUrl: delayedUrl,
    delays: 'delayed-message plugin',
    isThere: Boolean(delayedUrl),
  },
];

for (const bus of BUSES) {
  describe.runIf(bus.isThere)(bus.name, () => {
    let h;
    beforeAll(async () => void (h = await startHarness(bus)));
    afterAll(() => h?.close());

    const inboxOf = ({ envelope }) =>
      h.database.query('SELECT * FROM inbox WHERE message_id = $1', [envelope.messageId]);
    const letterWhere = (test) =>
      until(async () => (await h.deadLetters.list({}, 1, 100)).items.find(test), { what: 'a dead letter' });
    const countLike = async (pattern) =>
      (
        await h.database.query(
          'SELECT count(*) AS all, count(DISTINCT id) AS distinct FROM effects WHERE id LIKE $1',
          [pattern],
        )
      )[0];

    describe.concurrent('delivery', () => {
      it('retries with backoff, then keeps a dead letter that can be replayed', async () => {
        h.failing.add('poison');
        const poison = request('poison');
        await h.publish(request('before'), poison, request('after'));
        await Promise.all(['before', 'after'].map(h.effectOf));

        const letter = await letterWhere(({ subject }) => subject === '/venues/poison');
        expect(letter).toMatchObject({
          queue: QUEUE.name,
          reason: 'No luck with poison',
          attempts: 6,
          body: poison.body,
          correlationId: poison.envelope.correlationId,
        });
        expect(h.attempts.length).toBeGreaterThanOrEqual(6);
        expect(h.attempts.at(-1).at - h.attempts[0].at).toBeGreaterThan(5000);
        expect(await h.effects('poison')).toEqual([]);
        expect(await h.effects('before')).toHaveLength(1);

        h.failing.delete('poison');
        await h.deadLetters.replay(letter.id);
        await h.effectOf('poison');
        await expect(h.deadLetters.replay(letter.id)).rejects.toThrow('There is no dead letter');
      });

      it.skipIf(bus.mode === 'embedded')(
        'buries a message whose query always times out, and goes on',
        async () => {
          await h.publish(request('endless'), request('after-endless'));
          await h.effectOf('after-endless');
          expect(await letterWhere(({ subject }) => subject === '/venues/endless')).toMatchObject({
            reason: expect.stringContaining('statement timeout'),
            attempts: 3,
          });
        },
      );

      it('knows how it delays', async () => expect(await h.bus.delayMechanism()).toBe(bus.delays));

      it('publishes nothing from a transaction that rolls back', async () => {
        const doomed = h.database.transaction(async (tx) => {
          await h.outbox.publish(tx, [request('rolled-back')]);
          throw new Error('Changed my mind');
        });
        await expect(doomed).rejects.toThrow('Changed my mind');
        await h.publish(request('committed'));
        await h.effectOf('committed');
        expect(await h.effects('rolled-back')).toEqual([]);
        expect(await h.database.query(`SELECT FROM outbox WHERE subject = '/venues/rolled-back'`)).toEqual(
          [],
        );
      });

      it('handles each of many messages once, over two replicas', async () => {
        await h.publish(...Array.from({ length: 2100 }, (_, index) => request(`many-${index}`)));
        await until(async () => (await countLike('many-%')).distinct === 2100);
        expect((await countLike('many-%')).all).toBe(2100);
      });

      it("finds a dataset's queue that did not exist at start-up", async () => {
        await h.publish(
          message(NewsEvents.discoveryRequested, { dataset: 'Late_Comer' }, { correlationId: randomUUID() }),
        );
        await h.effectOf('Late_Comer');
      });

      it.each([
        ['not json', /not JSON/],
        ['[1]', /not a JSON object/],
        [request('v2').body.replace('"schemaVersion":1', '"schemaVersion":2'), /schema version 2 is unknown/],
        [request('cricket').body.replace('FootballNcaa', 'Cricket'), /sport must be one of/],
      ])('buries a malformed message at once (%#)', async (body, reason) => {
        const sent = { ...request('malformed'), body };
        await h.publish(sent);
        expect(await letterWhere((letter) => letter.body === body)).toMatchObject({
          reason: expect.stringMatching(reason),
          attempts: 1,
        });
        expect(await inboxOf(sent)).toEqual([]);
      });

      it('fires no timer early, and holds no short one behind a long one', async () => {
        const long = request('in-an-hour');
        await h.schedule(long, new Date(Date.now() + 3_600_000));
        const timers = [2700, 40, 900].map((ms) => ({ id: `timer-${ms}`, dueAt: new Date(Date.now() + ms) }));
        for (const { id, dueAt } of timers) await h.schedule(request(id), dueAt);
        for (const { id, dueAt } of timers) expect(+(await h.effectOf(id)).at).toBeGreaterThanOrEqual(+dueAt);
        expect(await h.effects('in-an-hour')).toEqual([]);
        expect(await inboxOf(long)).toHaveLength(1);
      });

      it('moves a timer that is set again', async () => {
        const timer = request('moved');
        await h.schedule(timer, new Date(Date.now() + 3_600_000));
        await h.schedule(timer, new Date());
        await h.effectOf('moved');
      });

      it('prunes settled messages into the log, and keeps those that wait', async () => {
        const run = randomUUID();
        const [settled, waiting] = [request('settled', run), request('waiting', run)];
        await h.publish(settled);
        await h.schedule(waiting, new Date(Date.now() + 3_600_000));
        await h.effectOf('settled');
        const kept = () =>
          h.database.query('SELECT message_id AS id FROM outbox WHERE correlation_id = $1', [run]);
        await until(async () => {
          await pruneMessages(h.database, { mustBePublished: h.bus.publishesOutbox });
          return (await kept()).length < 2;
        });
        expect(await kept()).toEqual([{ id: waiting.envelope.messageId }]);
        expect((await messagesOf(h.database, run, 10)).map(({ messageId }) => messageId)).toEqual(
          [waiting, settled].map(({ envelope }) => envelope.messageId),
        );
      });
    });

    it('keeps messages for a service that is not running', async () => {
      await h.stopConsumers();
      await h.publish(request('while-away'));
      await h.startConsumers();
      await h.effectOf('while-away');
    });

    describe.skipIf(bus.delays === 'database')('on the wire', () => {
      async function overheard(sent, send = () => h.publish(sent)) {
        const { queue } = await h.channel.assertQueue('', { exclusive: true });
        await h.channel.bindQueue(queue, EVENTS_EXCHANGE, 'document.requested.espn.football-ncaa.#');
        await send();
        return until(async () => {
          const delivery = await h.channel.get(queue, { noAck: true });
          return delivery?.properties?.messageId === sent.envelope.messageId && delivery;
        });
      }

      it('gives any subscriber plain, persistent JSON', async () => {
        const sent = request('plain');
        const { fields, properties, content } = await overheard(sent);
        expect(fields.routingKey).toBe('document.requested.espn.football-ncaa.venue');
        expect(properties).toMatchObject({
          deliveryMode: 2,
          contentType: 'application/json',
          correlationId: sent.envelope.correlationId,
        });
        expect(JSON.parse(content)).toMatchObject({ id: 'plain', schemaVersion: 1, ...sent.envelope });
      });

      it("is not held up by a subscriber's full queue, and repeats nothing to the others", async () => {
        await until(() => h.bus.isConnected);
        const subscribe = async (options) => {
          const { queue } = await h.channel.assertQueue('', { exclusive: true, arguments: options });
          await h.channel.bindQueue(queue, EVENTS_EXCHANGE, '#');
          return queue;
        };
        const [full, healthy] = [
          await subscribe({ 'x-max-length': 1, 'x-overflow': 'reject-publish' }),
          await subscribe({}),
        ];
        for (const id of ['full-1', 'full-2', 'full-3', 'full-4']) {
          await h.publish(request(id));
          await h.effectOf(id);
        }
        await until(async () => (await countUnpublished(h.database)) === 0);
        expect((await h.channel.checkQueue(healthy)).messageCount).toBe(4);
        expect(await renderMetrics()).toMatch(/^sluice_messages_refused_total [1-3]$/m);
        for (const queue of [full, healthy]) await h.channel.deleteQueue(queue);
      });

      it('lets duplicates take effect once', async () => {
        const { fields, properties, content } = await overheard(request('doubled'));
        for (let copy = 0; copy < 5; copy++)
          h.channel.publish(EVENTS_EXCHANGE, fields.routingKey, content, properties);
        await h.channel.waitForConfirms();
        await h.stopConsumers();
        await h.startConsumers();
        await h.publish(request('after-the-copies'));
        await h.effectOf('after-the-copies');
        expect(await h.effects('doubled')).toHaveLength(1);
      });

      it("takes another program's message, and buries its rubbish", async () => {
        const { routingKey, body } = request('foreign');
        h.channel.publish(EVENTS_EXCHANGE, routingKey, Buffer.from([0, 0xff, 0xfe]));
        h.channel.publish(EVENTS_EXCHANGE, routingKey, Buffer.from(body));
        await h.effectOf('foreign');
        expect((await letterWhere((letter) => letter.body === '\uFFFD'.repeat(3))).reason).toMatch(
          /not JSON/,
        );
      });

      it.each(['purgeQueue', 'deleteQueue'])('sends again what the broker lost to %s', async (loss) => {
        await h.stopConsumers();
        const sent = request(loss);
        await overheard(sent);
        await until(async () => (await h.channel.checkQueue(QUEUE.name)).messageCount > 0);
        await h.channel[loss](QUEUE.name);
        // Ages the message, to spare the test the sweeper's patience.
        const id = [sent.envelope.messageId];
        await h.database.query(
          `UPDATE outbox SET published_at = now() - interval '1 min' WHERE message_id = $1`,
          id,
        );
        await h.database.query(
          `UPDATE inbox SET sent_at = now() - interval '1 min', due_at = now() - interval '1 min' WHERE message_id = $1`,
          id,
        );
        await h.startConsumers();
        await h.effectOf(loss);
      });

      it('declares again what is deleted under running consumers', async () => {
        await h.channel.deleteQueue(QUEUE.name);
        await h.publish(request('redeclared'));
        await h.effectOf('redeclared');
      });

      it('publishes what was committed while the broker was cut off', async () => {
        h.brokerProxy.cut();
        await until(() => !h.bus.isConnected);
        await h.publish(request('cut-off'));
        await pruneMessages(h.database, { mustBePublished: true });
        h.brokerProxy.mend();
        await h.effectOf('cut-off');
        await until(() => h.bus.isConnected);
      });

      it.skipIf(!hasServers)(
        'charges no attempt and loses nothing when the database is cut off',
        async () => {
          await h.publish(...Array.from({ length: 600 }, (_, index) => request(`outage-${index}`)));
          await until(async () => (await countLike('outage-%')).all > 0, { everyMs: 5 });
          h.databaseProxy.cut();
          await expect(h.database.query('SELECT 1')).rejects.toThrow();
          h.databaseProxy.mend();
          await until(async () => (await countLike('outage-%').catch(() => ({}))).distinct === 600);
          expect((await countLike('outage-%')).all).toBe(600);
          expect(await h.database.query(`SELECT FROM dead_letters WHERE subject LIKE '%outage%'`)).toEqual(
            [],
          );
        },
      );

      it('harms no other connection by probing for the plugin', async () => {
        await until(() => h.bus.isConnected);
        expect(await hasDelayedMessagePlugin(h.brokerUrl)).toBe(bus.delays !== 'TTL queues');
        expect(h.bus.isConnected).toBe(true);
        await h.channel.checkExchange(EVENTS_EXCHANGE);
      });
    });
  });
}
