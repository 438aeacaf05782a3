import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { startArchiveSimulator } from '../../../dist/apps/simulator/src/index.js';
import { Archives, capturesWaiting } from '../../../dist/libs/news/src/archives/index.js';
import { useNewsHandlers } from '../in-process.js';
import { startOutlets } from '../support.js';

const startHandlers = useNewsHandlers();
const YEAR = { since: new Date('2020-01-01'), until: new Date('2021-01-01') };

async function start(habits = {}) {
  const news = await startOutlets({ outlets: 1, articles: 4, days: 100, now: '2020-06-01T15:00:00Z' });
  const archive = await startArchiveSimulator(news.sites, habits);
  onTestFinished(() => archive.close());
  const sluice = await startHandlers({ WAYBACK_BASE_URL: archive.url, COMMONCRAWL_BASE_URL: archive.url });
  const slug = await sluice.importList(news.sourceList());
  const archives = sluice.app.get(Archives);
  return {
    news,
    archive,
    sluice,
    slug,
    list: (name) => sluice.listCaptures(slug, { archive: name, ...YEAR }),
    titles: async () => (await sluice.articles(slug)).map(({ title }) => title),
    waiting: async () => capturesWaiting(archives, { datasetId: (await sluice.dataset(slug)).id }),
    async endOutage(name) {
      archive.habits.outage = undefined;
      while (await archives.pauseOf(name)) await sleep(20);
    },
  };
}

const titlesOf = (news) => news.truth().map(({ title }) => title);

it.each([
  ['wayback', 'redirect', 'The Wayback Machine is offline: it answered with HTTP 302 to /sry'],
  ['wayback', '502', 'The Wayback Machine is offline: it answered with HTTP 502'],
  ['commoncrawl', '502', 'Common Crawl is offline: it answered with HTTP 502'],
])('%s, offline by a %s, costs no capture an attempt', async (name, outage, reason) => {
  const { news, archive, sluice, slug, list, titles, waiting, endOutage } = await start();
  await list(name);
  archive.habits.outage = outage;
  await sluice.extract(slug);
  expect(await waiting()).toMatchObject([{ archive: name, captures: 4 }]);
  expect(await sluice.sql('SELECT FROM host_paces WHERE pause_reason = $1', [reason])).toHaveLength(1);
  expect(await sluice.sql('SELECT FROM captures WHERE attempts > 0')).toEqual([]);

  await endOutage(name);
  await sluice.extract(slug);
  expect(await titles()).toEqual(titlesOf(news));
});

it.each([
  ['wayback', 'redirect'],
  ['commoncrawl', 'no-crawls'],
])('a listing of %s goes on after an outage by %s', async (name, outage) => {
  const { list, endOutage } = await start({ outage });
  expect(await list(name)).toMatchObject([{ state: 'listing', counts: {} }]);
  await endOutage(name);
  expect(await list(name)).toMatchObject([{ state: 'done', counts: { queued: 4 } }]);
});

it('asks for fewer rows after a 504, and reads a replay whose Content-Encoding is repeated', async () => {
  const { news, sluice, slug, list, titles } = await start({ maxQueryRows: 1000, repeatsEncoding: true });
  expect(await list('wayback')).toMatchObject([{ state: 'done', counts: { queued: 4 } }]);
  await sluice.extract(slug);
  expect(await titles()).toEqual(titlesOf(news));
});

it("quotes the archive's reason for refusing a listing, and does not ask again", async () => {
  const { news, archive, list } = await start();
  archive.habits.restricted = [news.sites[0].host];
  expect(await list('wayback')).toMatchObject([
    { state: 'failed', reason: expect.stringContaining('"This type of CDX query requires authorization"') },
  ]);
  expect(archive.requests).toHaveLength(1);
});
