import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { changeSettings } from '../../dist/libs/news/src/control/index.js';
import { addDays, coverageOfOutlet, readCoverage } from '../../dist/libs/news/src/health/index.js';
import { isWholeText } from '../../dist/libs/news/src/listings/index.js';
import { dayInZone } from '../../dist/libs/platform/src/text/index.js';
import { SEEDED } from '../bad-input/arbitraries.js';
import { useNewsHandlers } from './in-process.js';
import { startOutlets, startSite } from './support.js';

const DAY_MS = 86_400_000;
const start = useNewsHandlers();
const dayOf = (time) => dayInZone(new Date(time), 'America/Chicago');
afterEach(() => vi.useRealTimers());

async function open(sluice, style, options) {
  const news = await startOutlets({ outlets: 1, styles: [style], ...options });
  const slug = await sluice.importList(news.sourceList());
  const [site] = news.sites;
  const links = async () =>
    (await sluice.sql('SELECT url FROM candidate_links WHERE source = $1', [site.host])).map(
      ({ url }) => url,
    );
  const coverage = async () => readCoverage(sluice.database, (await sluice.dataset(slug)).id);
  return { news, slug, site, links, coverage };
}

it.each([
  ['wordpress-api', 'WordPress', 'wordpress-api'],
  ['wordpress-feed', 'WordPress', 'feed'],
  ['blox-days', 'BLOX', 'blox-sitemap'],
  ['blox-search', 'BLOX', 'blox-search'],
  ['arc', 'Arc', 'arc-sitemap'],
])('lists and proves a month of %s, and then asks little', async (style, platform, listing) => {
  const sluice = await start();
  const { news, slug, site, links, coverage } = await open(sluice, style, { articles: 160, days: 40 });
  await sluice.discover(slug, { daysBack: 30 });
  const since = Date.now() - 30 * DAY_MS;
  const wanted = site.truth().filter(({ publishedAt }) => publishedAt > since);
  expect(await links()).toEqual(expect.arrayContaining(wanted.map(({ url }) => url)));
  expect((await coverage()).of(site.host, { from: addDays(dayOf(since), -3) }).holes).toEqual([
    { from: addDays(dayOf(since), -3), to: dayOf(since) },
  ]);
  expect(await coverageOfOutlet(sluice.database, await sluice.dataset(slug), site.host)).toMatchObject({
    platform,
    listing,
  });

  news.requests.length = 0;
  expect(await sluice.discover(slug, { daysBack: 30 })).toMatchObject({ discovered: 0, pausedHosts: [] });
  expect(news.requests.length).toBeLessThanOrEqual(2);
});

it('takes the stories of section fronts and their next pages, which prove nothing', async () => {
  const sluice = await start();
  const { slug, site, links, coverage } = await open(sluice, 'section-fronts', { articles: 45 });
  await sluice.discover(slug);
  expect((await links()).sort()).toEqual(
    site
      .truth()
      .map(({ url }) => url)
      .sort(),
  );
  expect((await coverage()).of(site.host).collection).toBe('unknown');
});

it('reads a sitemap that comes with the status 404', async () => {
  const sluice = await start();
  const site = await startSite({
    '/sitemap.xml': [404, {}, '<urlset><url><loc>/story/1234567</loc></url></urlset>'],
  });
  expect(await sluice.discover(await sluice.importList(site.url))).toMatchObject({ discovered: 1 });
});

it("takes an API's texts once pages agree, and withdraws them all when a wall appears", async () => {
  const sluice = await start();
  const { news, slug, site, coverage } = await open(sluice, 'wordpress-api', { articles: 60, days: 20 });
  const collect = async () => {
    await sluice.discover(slug);
    await sluice.extract(slug);
    return sluice.articles(slug);
  };
  const articles = await collect();
  expect(
    articles.map(({ url, title, authors, published_on: day, sections }) => [
      url,
      title,
      authors,
      day,
      sections.length,
    ]),
  ).toEqual(
    site.truth().map(({ url, title, author, publishedAt }) => [url, title, [author], dayOf(publishedAt), 1]),
  );
  site.truth().forEach(({ text }, at) => expect(articles[at].text).toContain(text));
  expect(news.requests.filter(({ isArticle }) => isArticle).length).toBeLessThan(45);
  expect((await coverage()).of(site.host).collection).toBe('complete');

  site.outlet.publish('paywall');
  expect((await collect()).map(({ copy_kind: kind }) => kind)).toEqual(Array(60).fill('live'));
}, 60_000);

it('keeps no text of an API for a dataset that is set to pages only', async () => {
  const sluice = await start();
  const { news, slug } = await open(sluice, 'wordpress-api', { articles: 3 });
  await changeSettings(sluice.database, slug, { pagesOnly: true });
  expect(await sluice.discover(slug)).toMatchObject({ discovered: 3 });
  expect(news.requests.filter(({ path }) => path.includes('content'))).toEqual([]);
});

it.each([
  ['<p>One.</p><p>Two.</p>', true],
  ['<p>One.</p><p>Two.</p><p>The post A appeared first on B.</p>', true],
  ['<p>One.</p><p>The post A appeared first on B.</p>', false],
  ['<p>One.</p><p>Two and [&#8230;]</p>', false],
  ['<p>One.</p><p><a href="/a">Continue reading</a></p>', false],
])("takes a feed's %j for a whole text: %s", (html, isWhole) => expect(isWholeText(html)).toBe(isWhole));

const STYLES = [
  'wordpress',
  'wordpress-api',
  'wordpress-feed',
  'blox-days',
  'blox-search',
  'arc',
  'short-feed',
];

/** Lives through some visits with the clock set back, and gives the days without a hole and the days that lack a story. */
async function live(sluice, style, visits) {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  const began =
    vi.getRealSystemTime() - (1 + visits.reduce((sum, { hours }) => sum + hours / 24, 0)) * DAY_MS;
  vi.setSystemTime(began);
  const { slug, site, links, coverage } = await open(sluice, style, { articles: 30, days: 15 });
  for (const { hours, stories, fails, options } of visits) {
    const last = Date.now();
    vi.setSystemTime(last + hours * 3_600_000);
    for (let at = 1; at <= stories; at++)
      site.outlet.publish(
        'story',
        new Date(Math.floor((last + (hours * 3_600_000 * at) / (stories + 1)) / 1000) * 1000),
      );
    site.setFaults({ rules: fails ? [{ kind: '403', path: fails }] : [] });
    await sluice.discover(slug, options);
  }
  const [known, judged] = [await links(), await coverage()];
  const days = Array.from({ length: Math.floor((Date.now() - began) / DAY_MS) + 15 }, (_, at) =>
    dayOf(began + (at - 15) * DAY_MS),
  );
  return {
    days,
    proved: days.filter((day) => judged.of(site.host, { from: day, to: day }).holes.length === 0),
    lacking: site.truth().flatMap(({ url, publishedAt }) => (known.includes(url) ? [] : dayOf(publishedAt))),
  };
}

it('never proves a day with a story missing, whatever the visits, outages, caps and windows', async () => {
  const sluice = await start();
  const visit = fc.record({
    hours: fc.integer({ min: 6, max: 240 }),
    stories: fc.integer({ min: 0, max: 25 }),
    fails: fc.option(fc.constantFrom('.', 'sitemap-2', 'date=', 'paged=2', 'wp-json'), { freq: 2 }),
    options: fc.record(
      { daysBack: fc.integer({ min: 1, max: 20 }), maxArticles: fc.integer({ min: 1, max: 40 }) },
      { requiredKeys: [] },
    ),
  });
  for (const [at, style] of STYLES.entries()) {
    const property = fc.asyncProperty(fc.array(visit, { minLength: 3, maxLength: 4 }), async (visits) => {
      const { proved, lacking } = await live(sluice, style, visits);
      expect(
        proved.filter((day) => lacking.includes(day)),
        style,
      ).toEqual([]);
    });
    await fc.assert(property, {
      ...SEEDED,
      seed: SEEDED.seed + at,
      numRuns: Number(process.env.COVERAGE_RUNS ?? 2),
      endOnFailure: true,
    });
  }
}, 240_000);

it.each(STYLES)('proves every day of a steady schedule at %s', async (style) => {
  const daily = { hours: 24, stories: 3, options: { daysBack: 2 } };
  const holiday = { ...daily, hours: 24 * 9, stories: style === 'short-feed' ? 5 : 27 };
  const { days, proved } = await live(await start(), style, [daily, daily, holiday, daily]);
  expect(proved).toEqual(expect.arrayContaining(days.slice(15)));
});
