import { describe, expect, it, onTestFinished } from 'vitest';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startArchiveSimulator } from '../../../dist/apps/simulator/src/index.js';
import { MODES, scratchFolder } from '../../support/deployment.js';
import { until } from '../../support/until.js';
import { createNewsDeployment, gapsOf, startOutlets, UNPACED } from '../support.js';

const FACTOR = 0.1;
const YEAR = new Date().getUTCFullYear() - 2;
const PERIOD = ['--since', `${YEAR}-01-01`, '--until', `${YEAR}-12-31`];

/** Outlets with stories spread over a past year, their archives, and a dataset "Past" that lists them. */
async function start(mode, { outlets = {}, archives = {}, isDead = true } = {}) {
  const news = await startOutlets({
    outlets: 1,
    articles: 12,
    days: 324,
    now: `${YEAR}-11-29T15:00:00Z`,
    ...outlets,
  });
  const archive = await startArchiveSimulator(news.sites, { pageSize: 9, ...archives });
  const env = {
    ...UNPACED,
    WAYBACK_BASE_URL: archive.url,
    COMMONCRAWL_BASE_URL: archive.url,
    ARCHIVE_PACE_FACTOR: String(FACTOR),
  };
  const sluice = await createNewsDeployment(mode, env);
  onTestFinished(() => Promise.all([sluice.close(), archive.close()]));
  const list = path.join(scratchFolder(), 'outlets.csv');
  writeFileSync(list, news.sourceList());
  await sluice.json(['dataset', 'import', 'Past', list]);
  if (isDead) await news.close();
  const discover = (name, ...more) => [
    'discover-urls',
    '--dataset',
    'Past',
    '--archive',
    name,
    ...PERIOD,
    ...more,
  ];
  const articles = () =>
    sluice.sql(
      'SELECT source, title, text, published_at, archive, captured_at, capture_location FROM articles ORDER BY published_at',
    );
  return { news, archive, sluice, list, discover, articles };
}

const EXTRACT = ['extract', '--dataset', 'Past'];
const expected = (truth) =>
  truth
    .filter(({ isReadable }) => isReadable)
    .sort((a, b) => a.publishedAt - b.publishedAt)
    .map(({ host, title, text }) => ({ source: host, title, text: expect.stringContaining(text) }));

describe.each([
  ['wayback', MODES.at(-1), { indexMs: 2500, replayMs: 125 }],
  ['commoncrawl', MODES[0], { indexMs: 1000, replayMs: 550 }],
])('an outlet whose site is gone, in %s (%s)', (name, mode, gaps) => {
  it('is collected for a past year, at its pace, through a 429 and a kill', async () => {
    const { news, archive, sluice, discover, articles } = await start(mode, {
      archives: { maxQueryDays: 300 },
    });
    const rules = [
      { kind: '429', path: 'cdx|index', after: 2, times: 1 },
      { kind: '429', path: 'web/|crawl-data', after: 3, times: 1 },
    ];
    archive.setFaults({ rules });
    const killAt = async (args, requests) => {
      const running = sluice.spawn(args);
      await until(() => archive.requests.length >= requests || running.code !== undefined, { everyMs: 5 });
      expect((await running.stop('SIGKILL')).code).toBe('SIGKILL');
    };

    await killAt(discover(name), 4);
    expect(await sluice.json(discover(name))).toMatchObject({ discovered: 12, sources: [{ state: 'done' }] });
    const listed = archive.requests.filter(({ status }) => status !== 429).map(({ path }) => path);
    expect(listed.length - new Set(listed).size).toBeLessThanOrEqual(1);
    await killAt(EXTRACT, archive.requests.length + 7);
    await sluice.json(EXTRACT);

    const stored = await articles();
    expect(stored).toMatchObject(expected(news.truth()));
    for (const article of stored) {
      expect(article).toMatchObject({
        archive: name,
        capture_location: expect.stringContaining(archive.url),
      });
      expect(article.captured_at - article.published_at).toBeGreaterThan(3_600_000);
    }
    const { rows } = await sluice.json([
      'report',
      '--dataset',
      'Past',
      '--by',
      'month',
      '--from',
      `${YEAR - 1}-12-01`,
      '--to',
      `${YEAR}-02-28`,
    ]);
    expect(rows).toMatchObject([
      { month: `${YEAR - 1}-12`, stories: 0, collection: 'unknown' },
      { month: `${YEAR}-01`, stories: 1, [name]: 1, live: 0, searched: [name] },
      { month: `${YEAR}-02`, stories: 1, collection: 'searched' },
    ]);
    const { requests } = archive;
    // Arrival times jitter on a busy machine, so the pace is judged over the whole of each kind.
    for (const [own, gapMs] of [
      [requests.filter(({ isIndex }) => isIndex), gaps.indexMs],
      [requests, gaps.replayMs],
    ]) {
      const sorted = gapsOf(own).sort((a, b) => a - b);
      expect(sorted[sorted.length >> 2]).toBeGreaterThanOrEqual(0.8 * FACTOR * gapMs);
    }
    const limits = requests.filter(({ fault }) => fault === '429');
    expect(limits).toHaveLength(2);
    for (const { at } of limits)
      expect(requests.filter((other) => other.at > at + 400 && other.at < at + 1000)).toEqual([]);
  });
});

describe('beside the live site', () => {
  const mode = MODES.at(-1);

  it('stores a story once, and is no way round a paywall or robots.txt', async () => {
    const { news, archive, sluice, discover, articles } = await start(mode, {
      outlets: { oddPages: true, articles: 4 },
      isDead: false,
    });
    const truth = news.truth();
    const asked = (kind) =>
      archive.requests.filter(({ path }) =>
        path.includes(new URL(truth.find((page) => page.kind === kind).url).pathname),
      );
    const live = path.join(scratchFolder(), 'live.txt');
    writeFileSync(
      live,
      [truth[0], truth.find(({ kind }) => kind === 'paywall')].map(({ url }) => url).join('\n'),
    );
    await sluice.json(['dataset', 'import', 'Past', live, '--as', 'articles']);
    await sluice.json(EXTRACT);
    const liveRequests = news.requests.length;

    const { sources } = await sluice.json(discover('wayback'));
    expect(sources[0].counts).toMatchObject({ known: 1, refused: 2 });
    await sluice.json(EXTRACT);
    expect(await articles()).toMatchObject(expected(truth));
    expect((await articles()).filter(({ archive }) => archive === null)).toMatchObject([
      { title: truth[0].title },
    ]);
    expect([asked('paywall'), asked('disallowed')]).toEqual([[], []]);
    expect(news.requests).toHaveLength(liveRequests);
    const teaser = truth.find(({ kind }) => kind === 'scrambled').url;
    expect(await sluice.sql('SELECT status FROM candidate_links WHERE url = $1', [teaser])).toEqual([
      { status: 'paywalled' },
    ]);

    // The other archive has the same stories.
    expect((await sluice.json(discover('commoncrawl'))).sources[0].counts.refused).toBeGreaterThanOrEqual(3);
    await sluice.json(EXTRACT);
    expect(await articles()).toMatchObject(expected(truth));
  });

  it('is asked for links that are gone, once the dataset opts in', async () => {
    const { news, archive, sluice, articles } = await start(mode, {
      outlets: { articles: 3 },
      isDead: false,
    });
    const [gone, kept] = news.truth();
    const page = news.sites[0].outlet.pageAt(new URL(gone.url).pathname);
    const never = `${news.sites[0].url}/${YEAR}/05/01/a-story-that-no-archive-has/`;
    const list = path.join(scratchFolder(), 'links.txt');
    writeFileSync(list, [gone.url, kept.url, never].join('\n'));
    page.kind = 'missing';
    await sluice.json(['dataset', 'import', 'Past', list, '--as', 'articles']);
    await sluice.json(EXTRACT);
    expect([await articles(), archive.requests]).toMatchObject([[{ title: kept.title }], []]);

    await sluice.json(['dataset', 'set', 'Past', '--archive-fallback', 'true']);
    await sluice.json(EXTRACT);
    expect(await articles()).toMatchObject([
      { title: kept.title, archive: null },
      { title: gone.title, archive: 'wayback' },
    ]);
    expect(
      await sluice.sql('SELECT status, reason FROM candidate_links WHERE url = $1', [never]),
    ).toMatchObject([{ status: '404', reason: expect.stringContaining('no good capture') }]);
  });

  it('runs by REST, estimates with no request, and reports exclusions and an archive that is away', async () => {
    const { news, archive, sluice, discover, articles } = await start(mode, {
      outlets: { outlets: 2, articles: 4 },
    });
    const [open, barred] = news.sites;
    const withheld = open.truth()[0];
    archive.habits.excluded = [barred.host, withheld.url];
    const request = { archive: 'wayback', since: `${YEAR}-01-01`, until: `${YEAR}-12-31` };
    await sluice.up(['provider-api', 'dataset-discovery', 'dataset-extraction']);
    const backfills = (method, body?) => sluice.api(method, '/api/datasets/Past/backfills', body);

    const estimate = await backfills('POST', { ...request, dryRun: true, maxArticles: 100 });
    expect(estimate).toMatchObject({ status: 200, body: { outlets: 2, requests: 202, seconds: 4 } });
    expect(await sluice.json(discover('wayback', '--dry-run', '--max-articles', '100'))).toEqual(
      estimate.body,
    );
    expect((await backfills('POST', { ...request, since: '03/04/2024' })).body.detail).toContain(
      'since must be',
    );
    expect(archive.requests).toEqual([]);

    expect((await backfills('POST', request)).status).toBe(202);
    await until(
      async () => (await articles()).length === 3 && (await backfills('GET')).body.waiting.length === 0,
    );
    expect(await articles()).toMatchObject(expected(open.truth().slice(1)));
    const { listings } = (await backfills('GET')).body;
    expect(listings.find(({ host }) => host === barred.host)).toMatchObject({
      state: 'excluded',
      reason: 'It is excluded from the Wayback Machine',
    });
    expect(await sluice.sql('SELECT cause FROM candidate_links WHERE url = $1', [withheld.url])).toEqual([
      { cause: 'excluded' },
    ]);
    expect(archive.requests.filter(({ path }) => path.endsWith(withheld.url))).toHaveLength(1);

    await archive.close();
    const away = await sluice.run(discover('commoncrawl'));
    expect([away.code, away.stdout]).toEqual([1, expect.stringContaining('Common Crawl does not answer')]);
    expect(
      await sluice.sql(`SELECT DISTINCT state, attempts FROM archive_listings WHERE archive = 'commoncrawl'`),
    ).toEqual([{ state: 'listing', attempts: 0 }]);
  });
});
