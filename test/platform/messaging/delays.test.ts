import 'reflect-metadata';
import { sendThroughPlugin, sendThroughTtlQueue } from '@sluice/platform/messaging';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';

const BODY = Buffer.from('{}');
const PROPERTIES = { persistent: true, messageId: 'm', headers: { 'x-schema-version': 1 } };

async function recorded(send, delayMs) {
  const channel = { assertExchange: vi.fn(), assertQueue: vi.fn(), bindQueue: vi.fn(), publish: vi.fn() };
  await send(channel, 'timers', delayMs, BODY, PROPERTIES);
  return channel;
}

describe('the plugin path', () => {
  it("declares and publishes as the plugin's contract asks", async () => {
    const channel = await recorded(sendThroughPlugin, 1500.2);
    expect(channel.assertExchange.mock.calls).toEqual([
      ['sluice.delayed', 'x-delayed-message', { durable: true, arguments: { 'x-delayed-type': 'direct' } }],
    ]);
    expect(channel.bindQueue.mock.calls).toEqual([['timers', 'sluice.delayed', 'timers']]);
    expect(channel.publish.mock.calls).toEqual([
      [
        'sluice.delayed',
        'timers',
        BODY,
        { ...PROPERTIES, headers: { 'x-schema-version': 1, 'x-delay': 1501 } },
      ],
    ]);
  });

  it('asks for a day at most', async () => {
    const { publish } = await recorded(sendThroughPlugin, 2 ** 40);
    expect(publish.mock.calls[0][3].headers['x-delay']).toBe(86_400_000);
  });
});

describe('the TTL path', () => {
  it('covers over half of a delay in each step, in a queue that outlives the wait', () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 125, max: 86_400_000 }), async (delayMs) => {
        const { assertQueue, publish } = await recorded(sendThroughTtlQueue, delayMs);
        const [name, options] = assertQueue.mock.calls[0];
        expect(options).toMatchObject({
          durable: true,
          deadLetterExchange: '',
          deadLetterRoutingKey: 'timers',
        });
        expect(options.messageTtl).toBeLessThanOrEqual(delayMs);
        expect(options.messageTtl).toBeGreaterThan(delayMs / 2);
        expect(options.expires).toBeGreaterThan(options.messageTtl);
        expect(publish.mock.calls).toEqual([['', name, BODY, PROPERTIES]]);
      }),
      { seed: 1 },
    ));
});
