import http from 'node:http';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createDeployment, MODES } from '../../support/deployment.js';

let sluice;
beforeAll(async () => void (sluice = await createDeployment(MODES.at(-1))));
afterAll(() => sluice?.close());

const statusUnder = (url, host) =>
  new Promise((resolve, reject) =>
    http
      .get(url, { headers: { host } }, (response) => resolve(response.resume().statusCode))
      .on('error', reject),
  );

it('serves metrics and data on loopback only under names that no web page can take', async () => {
  const up = await sluice.up('provider-api');
  const statuses = (route) =>
    Promise.all(
      ['localhost:1', 'host.docker.internal:1', 'rebound.test:1'].map((host) =>
        statusUnder(up.url + route, host),
      ),
    );
  expect(await statuses('/metrics')).toEqual([200, 200, 403]);
  expect(await statuses('/api/datasets')).toEqual([200, 403, 403]);
  await up.stop();
});

it('with a key, serves metrics under any name, and reads no body before the key', async () => {
  const up = await sluice.up('provider-api', { env: { SLUICE_API_KEY: 'key' } });
  expect(await statusUnder(`${up.url}/metrics`, 'sluice.test')).toBe(200);
  const post = async (headers) =>
    (await sluice.api('POST', '/api/sourcing/historical/seasons', '{', headers)).status;
  expect([await post({}), await post({ authorization: 'Bearer key' })]).toEqual([401, 400]);
});
