import { HttpClient, ProxySettings } from '@sluice/platform/http';
import { log } from '@sluice/platform/telemetry';
import { expect, it, vi } from 'vitest';
import { listen } from '../../../apps/simulator/src/listen.js';

it('warns once when a real host is asked with no contact set', async ({ onTestFinished }) => {
  const server = await listen((_request, response) => response.end());
  onTestFinished(server.close);
  const warn = vi.spyOn(log, 'warn').mockImplementation(() => undefined);
  async function ask(hostname, options) {
    // Every name leads to the server above.
    const resolver = async () => [{ address: '127.0.0.1', family: 4 }];
    const client = new HttpClient({ guard: 'off', resolver, proxies: new ProxySettings({}), ...options });
    await client.request({ url: server.url.replace('127.0.0.1', hostname) });
    await client.close();
  }

  await ask('127.0.0.1');
  await ask('gazette.example', { contactUrl: 'https://example.org/contact' });
  await ask('hooks.example', { isOperatorsOwn: true });
  expect(warn).not.toHaveBeenCalled();
  await ask('gazette.example');
  await ask('herald.example');
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/gazette\.example.*SLUICE_CONTACT_URL/)]]);
});
