import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { BrokerLink } from '../../../libs/platform/src/messaging/rabbit/broker-link.js';
import { createDeployment, hasServers } from '../../support/deployment.js';

describe.skipIf(!hasServers)('a link whose broker does not answer', () => {
  afterEach(() => vi.useRealTimers());

  it.each([
    { isBlocked: false, error: /did not answer in time/, staysOpen: false },
    { isBlocked: true, error: /blocks publishers/, staysOpen: true },
  ])(
    'gives up, and stays open only if it is blocked: $isBlocked',
    async ({ isBlocked, error, staysOpen }) => {
      const deployment = await createDeployment('deployed');
      const link = await BrokerLink.open(deployment.env.AMQP_URL, 'test', { onEnd: () => undefined });
      onTestFinished(() => link.close().then(deployment.close));
      link.isBlocked = isBlocked;

      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      const reply = link.within(new Promise(() => undefined));
      vi.runOnlyPendingTimers();

      await expect(reply).rejects.toThrow(error);
      expect(link.isOpen).toBe(staysOpen);
    },
  );
});
