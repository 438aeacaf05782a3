import amqp from 'amqplib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasServers, MODES } from '../support/deployment.js';
import { until } from '../support/until.js';
import {
  createDataset,
  createNewsDeployment,
  fetchedTwice,
  funnelOf,
  gapsOf,
  paced,
  requestsTo,
  startOutlets,
} from './support.js';

const NEWS_SERVICES = ['provider-api', 'tier-scheduler', 'dataset-discovery', 'dataset-extraction'];

async function start(mode, services, env) {
  const sluice = await createNewsDeployment(mode, env);
  onTestFinished(() => sluice.close());
  return Object.assign(sluice, { first: await sluice.up(services) });
}

const untilExtracted = (sluice, slug, count) =>
  until(async () => (await funnelOf(sluice, slug)).extracted === count, {
    what: `${count} articles in ${slug}`,
  });

describe.each(MODES)('the services, %s', (mode) => {
  it('collect on schedule through faults, and carry on after a kill', async () => {
    const env = { NEWS_LEASE_SECONDS: '2', NEWS_RECHECK_SECONDS: '0.2', NEWS_TIMEOUT_SECONDS: '2' };
    const sluice = await start(mode, NEWS_SERVICES, env);
    const news = await startOutlets({ articles: 6 });
    const faults = ['500', '429', '403', 'truncated', 'endless', 'reset', 'hang', 'html'];
    news.sites.forEach((site, index) =>
      site.setFaults({
        rules: [
          { kind: faults[index], path: '10000[24]', times: 2 },
          { kind: 'html', path: '^/(robots.txt|sitemap.xml)?$', times: 1 },
          { kind: 'html', path: '^/$', times: 1 },
        ],
      }),
    );
    await createDataset(sluice, 'Daily', news.sourceList(), paced(0.15, { cron: '*/2 * * * * *' }));
    await until(async () => (await funnelOf(sluice, 'Daily')).extracted > 0);
    await sluice.first.stop('SIGKILL');
    await sluice.up(NEWS_SERVICES);

    await untilExtracted(sluice, 'Daily', 48);
    news.sites[0].outlet.publish();
    await untilExtracted(sluice, 'Daily', 49);
    for (const site of news.sites)
      expect(Math.min(...gapsOf(requestsTo(news, site)))).toBeGreaterThanOrEqual(150);
    // At most the one request that each host had in flight is made again.
    expect(fetchedTwice(news).length).toBeLessThanOrEqual(news.sites.length);
    expect((await sluice.api('GET', '/metrics')).body).toMatch(
      /sluice_news_requests_total\{dataset="Daily",host="127/,
    );
  });
});

describe.runIf(hasServers)('three workers', () => {
  it('keep every gap and pause, obey robots.txt, and fetch nothing twice', async () => {
    const sluice = await start('deployed', 'provider-api');
    await Promise.all([1, 2, 3].map(() => sluice.up(['dataset-discovery', 'dataset-extraction'])));
    const connection = await amqp.connect(sluice.env.AMQP_URL);
    onTestFinished(() => connection.close().catch(() => undefined));
    const channel = await connection.createChannel();
    const { queue } = await channel.assertQueue('', { exclusive: true });
    await channel.bindQueue(queue, 'sluice.events', '#');
    const events = [];
    await channel.consume(
      queue,
      ({ fields, content }) => events.push({ key: fields.routingKey, ...JSON.parse(content) }),
      { noAck: true },
    );
    const eventsOf = (key) => events.filter((event) => event.key === key);

    const news = await startOutlets({ outlets: 10, articles: 8, oddPages: true });
    const [blocking, shared, ...others] = news.sites;
    blocking.setFaults({ rules: [{ kind: 'challenge', path: '1000\\d\\d', after: 3, times: 2 }] });
    await createDataset(
      sluice,
      'Mizzou',
      news.sourceList([shared, ...others]),
      paced(0.1, { batchSize: 3, batchSleepSeconds: 0.2 }),
    );
    await createDataset(
      sluice,
      'Lehigh',
      news.sourceList([blocking, shared]),
      paced(0.2, { captchaBackoffBase: 1.5, captchaBackoffMax: 10 }),
    );
    const run = await sluice.api('POST', '/api/datasets/Mizzou/run');
    await sluice.api('POST', '/api/datasets/Lehigh/run');
    await until(() => news.requests.some(({ isArticle }) => isArticle));
    await sluice.json(['extract', '--dataset', 'Mizzou']);
    await untilExtracted(sluice, 'Mizzou', 81);
    await untilExtracted(sluice, 'Lehigh', 18);

    for (const site of news.sites) {
      expect(Math.min(...gapsOf(requestsTo(news, site)))).toBeGreaterThanOrEqual(
        others.includes(site) ? 100 : 200,
      );
    }
    const blocked = requestsTo(news, blocking);
    const pauses = gapsOf(blocked).filter((_, index) => blocked[index].fault);
    expect(pauses.map((gap, index) => gap >= 1500 * 2 ** index)).toEqual([true, true]);
    expect(news.requests.filter(({ isDisallowed }) => isDisallowed)).toEqual([]);
    expect(fetchedTwice(news)).toEqual([]);

    await until(
      () => eventsOf('article.extracted.mizzou').length >= 81 && eventsOf('host.paused.lehigh').length >= 2,
    );
    expect(eventsOf('link.discovered.mizzou')).toHaveLength(9 * 16);
    expect(eventsOf('host.paused.mizzou')).toEqual([]);
    expect(new Set(eventsOf('article.extracted.mizzou').map(({ correlationId }) => correlationId))).toEqual(
      new Set([run.body.correlationId]),
    );
  });

  it("share a dataset's quotas", async () => {
    const sluice = await start('deployed', ['provider-api', 'dataset-extraction']);
    await Promise.all([1, 2].map(() => sluice.up('dataset-extraction')));
    const news = await startOutlets({ outlets: 6, articles: 5, faults: { latencyMs: 100 } });
    const [first, ...urls] = news.truth().map(({ url }) => url);
    await createDataset(
      sluice,
      'Quota',
      new URL(first).origin,
      paced(0, { maxConcurrentRequests: 2, maxRequestsPerDay: 20 }),
    );
    await sluice.api('POST', '/api/datasets/Quota/import', { urls });
    expect(await sluice.json(['extract', '--dataset', 'Quota'])).toMatchObject({ isQuotaSpent: true });
    await until(() => news.requests.length >= 20);
    expect((await sluice.api('GET', '/api/datasets/Quota')).body.requestsToday).toBe(20);
    expect(news.requests).toHaveLength(20);
    // Each answer takes 100 ms, so three requests within that time would have been in flight together.
    expect(
      Math.min(...news.requests.slice(2).map(({ at }, index) => at - news.requests[index].at)),
    ).toBeGreaterThanOrEqual(95);

    await sluice.api('PATCH', '/api/datasets/Quota', { maxRequestsPerDay: null });
    await untilExtracted(sluice, 'Quota', urls.length);
  });
});

it('the API takes uploads, shows quiet sources first, and names what is wrong', async () => {
  const sluice = await start(MODES.at(-1), NEWS_SERVICES);
  const news = await startOutlets({ outlets: 3, articles: 2 });
  const [healthy, broken, blocking] = news.sites;
  broken.setFaults({ rules: [{ kind: '500' }] });
  blocking.setFaults({ rules: [{ kind: 'challenge' }] });
  const form = new FormData();
  form.set('file', new Blob([news.sourceList()]), 'sources.csv');
  const upload = async () =>
    (await fetch(`${sluice.url}/api/datasets/Local/import`, { method: 'POST', body: form })).json();
  expect([await upload(), await upload()]).toMatchObject([
    { isNew: true, sourcesAdded: 3 },
    { isNew: false, sourcesAdded: 0 },
  ]);
  expect((await sluice.api('GET', '/api/datasets')).body.items).toMatchObject([
    {
      slug: 'Local',
      sources: 3,
      interRequestMin: 5,
      interRequestMax: 15,
      captchaBackoffBase: 1800,
      cron: '0 6 * * *',
    },
  ]);

  for (const [changes, field] of [
    [{ interRequestMin: 16 }, 'interRequestMin'],
    [{ cron: 'daily' }, 'cron'],
    [{ batchSize: 0 }, 'batchSize'],
  ]) {
    expect(await sluice.api('PATCH', '/api/datasets/local', changes)).toMatchObject({
      status: 400,
      body: { errors: [{ field }] },
    });
  }
  expect(await sluice.api('GET', '/api/datasets/Lokal')).toMatchObject({
    status: 404,
    body: { detail: expect.stringContaining('Local') },
  });
  expect((await sluice.api('POST', '/api/datasets/a.b/import', ['a.example'])).status).toBe(400);

  await sluice.api('PATCH', '/api/datasets/local', paced(0));
  await sluice.api('POST', '/api/datasets/local/run');
  const sources = await until(async () => {
    const { items } = (await sluice.api('GET', '/api/datasets/local/sources')).body;
    return (
      items.every(({ health }) => health !== 'new') &&
      items.some(({ discoveryError }) => discoveryError) &&
      items.at(-1).articles === 2 &&
      items
    );
  });
  expect(sources.at(-1)).toMatchObject({ host: healthy.host, health: 'ok' });
  expect(sources.find(({ host }) => host === broken.host).health).toBe('failing');
  expect(sources.find(({ host }) => host === blocking.host)).toMatchObject({
    health: 'paused',
    pauseReason: expect.stringContaining('blocked'),
  });
});
