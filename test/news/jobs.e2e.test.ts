import { unpackPage } from '@sluice/news/extraction';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { MODES } from '../support/deployment.js';
import {
  createDataset,
  createNewsDeployment,
  fetchedTwice,
  gapsOf,
  paced,
  requestsTo,
  startOutlets,
  startSite,
  UNPACED,
} from './support.js';

const LINKS_OF = `FROM datasets d JOIN dataset_links ON dataset_id = d.id JOIN candidate_links l ON l.id = candidate_link_id WHERE slug = $1`;

let sluice;
const discover = (slug, ...flags) => sluice.json(['discover-urls', '--dataset', slug, ...flags]);
const extract = (slug, ...flags) => sluice.json(['extract', '--dataset', slug, ...flags]);
const linksOf = (slug) =>
  sluice.sql(`SELECT url, status, reason, attempts ${LINKS_OF} ORDER BY l.id`, [slug]);
const urlsOf = (links) => links.map(({ url }) => url).sort();

function useDeployment(mode) {
  beforeAll(async () => {
    sluice = await createNewsDeployment(mode);
    await sluice.up('provider-api');
  });
  afterAll(() => sluice.close());
}

describe.each(MODES)('a dataset job, %s', (mode) => {
  useDeployment(mode);

  it('collects every style of outlet, and records why a link gave no article', async () => {
    const news = await startOutlets({ articles: 3, oddPages: true });
    const list = `${news.sourceList()}9,No Site,Rolla\n`;
    const imported = await sluice.json(['dataset', 'import', 'Mizzou', '-'], { input: list });
    expect(imported).toMatchObject({
      sourcesAdded: 8,
      skipped: [{ row: 10, reason: 'no URL for "No Site"' }],
    });
    const env = { env: UNPACED };
    expect(
      await sluice.json(['discover-urls', '--dataset', 'mizzou', '--days-back', '7'], env),
    ).toMatchObject({ discovered: 88 });
    expect(new Set((await linksOf('Mizzou')).map(({ status }) => status))).toEqual(new Set(['discovered']));
    expect(await sluice.json(['extract', '--dataset', 'MIZZOU'], env)).toMatchObject({ extracted: 32 });

    const expected = {
      story: 'extracted',
      moved: 'extracted',
      paywall: 'paywalled',
      scrambled: 'paywalled',
      missing: '404',
      'soft-404': '404',
    };
    const links = await linksOf('Mizzou');
    expect(Object.fromEntries(links.map(({ url, status }) => [url, status]))).toEqual(
      Object.fromEntries(news.truth().map(({ url, kind }) => [url, expected[kind] ?? 'not_article'])),
    );
    expect(links.filter(({ status, reason }) => status !== 'extracted' && !reason)).toEqual([]);

    const articles = await sluice.sql(
      'SELECT a.*, l.url AS link FROM articles a JOIN candidate_links l ON l.id = candidate_link_id',
    );
    for (const { url, title, author, publishedAt, text } of news
      .truth()
      .filter((truth) => truth.isReadable)) {
      const article = articles.find(({ link }) => link === url);
      expect(article).toMatchObject({
        status: 'extracted',
        title,
        authors: [author],
        byline: expect.stringMatching(new RegExp(author, 'i')),
        published_at: publishedAt,
        language: 'en',
      });
      expect(article.text).toContain(text);
      expect(unpackPage(article.html, article.content_type)).toContain(`<h1>${title}</h1>`);
    }
    expect(fetchedTwice(news)).toEqual([]);
    expect(news.requests.filter(({ isDisallowed }) => isDisallowed)).toEqual([]);
    expect(
      await sluice.sql(`SELECT d.slug, COUNT(a.id) AS article_count FROM datasets d
        JOIN dataset_sources ds ON d.id = ds.dataset_id JOIN sources s ON ds.source_id = s.id
        JOIN candidate_links cl ON s.host = cl.source JOIN articles a ON cl.id = a.candidate_link_id GROUP BY d.slug`),
    ).toEqual([{ slug: 'Mizzou', article_count: 32 }]);

    news.requests.length = 0;
    expect(
      await sluice.json(['discover-urls', '--dataset', 'Mizzou', '--days-back', '7'], env),
    ).toMatchObject({ discovered: 0 });
    for (const site of news.sites)
      expect([[304], [304, 304]]).toContainEqual(requestsTo(news, site).map(({ status }) => status));

    for (const site of news.sites) site.outlet.publish();
    expect(await sluice.json(['discover-urls', '--dataset', 'Mizzou'], env)).toMatchObject({ discovered: 8 });
  });
});

describe('dataset jobs', () => {
  useDeployment(MODES.at(-1));

  it('take the newest links in the window, and backfill from archives', async () => {
    const news = await startOutlets({ outlets: 1, styles: ['wordpress'], articles: 60, days: 300 });
    const truth = news.truth();
    await createDataset(sluice, 'Archive', news.sourceList(), paced(0));
    await discover('Archive', '--days-back', '22', '--max-articles', '3');
    expect(urlsOf(await linksOf('Archive'))).toEqual(urlsOf(truth.slice(0, 3)));
    expect(news.requests.filter(({ path }) => /sitemap-/.test(path)).length).toBeLessThanOrEqual(2);

    // The listings answer 304 now, and a wider job must still get its links.
    await discover('Archive', '--days-back', '22');
    const day = (index) => truth[index].publishedAt.toISOString().slice(0, 10);
    const backfill = async (...flags) =>
      (await discover('Archive', '--since', day(45), '--until', day(40), ...flags)).sources[0];
    expect(await backfill('--max-articles', '2')).toMatchObject({
      added: 2,
      warnings: [expect.stringContaining('stopped at the newest 2 links')],
    });
    expect(await backfill()).toMatchObject({ added: 4, warnings: [] });
    expect(urlsOf(await linksOf('Archive'))).toEqual(urlsOf([...truth.slice(0, 4), ...truth.slice(40, 46)]));
  });

  it('report a broken source, survive a sitemap loop, and go on', async () => {
    const index = (...paths) => [
      200,
      {},
      `<sitemapindex>${paths.map((path) => `<sitemap><loc>${path}</loc></sitemap>`).join('')}</sitemapindex>`,
    ];
    const looping = await startSite({
      '/sitemap.xml': index('/sitemap.xml', '/inner.xml'),
      '/inner.xml': index('/sitemap.xml', '/leaf.xml'),
      '/leaf.xml': [
        200,
        {},
        '<urlset><url><loc>/story/1234567</loc></url><url><loc>/tag/fair</loc></url></urlset>',
      ],
    });
    const down = await startSite({ '/robots.txt': [503] });
    await createDataset(sluice, 'Broken', `${looping.url}\n${down.url}`, paced(0));
    const report = await discover('Broken');
    expect(report.discovered).toBe(2);
    expect(report.sources.flatMap(({ error }) => error ?? [])).toEqual([
      'robots.txt could not be read: HTTP 503',
    ]);
    expect(new Set(down.paths)).toEqual(new Set(['/robots.txt']));
    expect(await extract('Broken')).toMatchObject({ verified: 1, rejected: 1, notExtracted: { 404: 1 } });
    expect(looping.paths).toEqual([...new Set(looping.paths)]);
    expect(looping.paths).not.toContain('/tag/fair');
  });

  it('fetch so many batches from each host, with rests, and obey Crawl-delay and Retry-After', async () => {
    const news = await startOutlets({ outlets: 2, articles: 7, crawlDelaySeconds: 0.1 });
    const [steady, strained] = news.sites;
    strained.setFaults({ rules: [{ kind: '429', after: 1, times: 1 }] });
    await createDataset(
      sluice,
      'Batches',
      urlsOf(news.truth()).join('\n'),
      paced(0, { batchSleepSeconds: 0.5 }),
    );
    expect(await extract('Batches', '--limit', '2', '--batches', '2')).toMatchObject({ extracted: 8 });
    const gaps = gapsOf(requestsTo(news, steady));
    expect(gaps).toHaveLength(4);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(100);
    expect(gaps[2]).toBeGreaterThanOrEqual(500);
    expect(gapsOf(requestsTo(news, strained))[1]).toBeGreaterThanOrEqual(1000);
  });

  it('pause a host that blocks, at no cost to its links, and say until when', async () => {
    const news = await startOutlets({ outlets: 2, articles: 4 });
    const [blocking] = news.sites;
    blocking.setFaults({ rules: [{ kind: 'challenge', after: 2 }] });
    await createDataset(sluice, 'Blocked', urlsOf(news.truth()).join('\n'), paced(0));
    const { extracted, pausedHosts } = await extract('Blocked');
    expect(extracted).toBe(5);
    expect(pausedHosts).toMatchObject([{ host: blocking.host, reason: 'blocked: cf-mitigated: challenge' }]);
    const minutesLeft = (paused) =>
      (new Date(paused.pausedUntil) - requestsTo(news, blocking).at(-1).at) / 60_000;
    expect(minutesLeft(pausedHosts[0])).toSatisfy((minutes) => minutes >= 30 && minutes < 37);

    const again = await sluice.run(['extract', '--dataset', 'Blocked']);
    expect(again).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`${blocking.host} is paused until 2`),
    });
    expect(requestsTo(news, blocking)).toHaveLength(3);

    await sluice.sql('UPDATE host_paces SET paused_until = NULL');
    expect(minutesLeft((await extract('Blocked')).pausedHosts[0])).toSatisfy(
      (minutes) => minutes >= 60 && minutes < 73,
    );
    expect((await linksOf('Blocked')).filter(({ status }) => status !== 'extracted')).toMatchObject(
      Array(3).fill({ status: 'article', attempts: 0 }),
    );
  });

  it('fetch a shared URL once, at the slower pace, which no override undercuts', async () => {
    const news = await startOutlets({ outlets: 1, articles: 4 });
    const urls = urlsOf(news.truth());
    await createDataset(sluice, 'Fast', urls.join('\n'), paced(0));
    await createDataset(sluice, 'Slow', `${urls[0]}?utm_source=mail`, paced(0.2));
    await Promise.all(
      ['Fast', 'Slow'].map((slug) => sluice.json(['extract', '--dataset', slug], { env: UNPACED })),
    );
    expect(Math.min(...gapsOf(news.requests))).toBeGreaterThanOrEqual(200);
    expect(fetchedTwice(news)).toEqual([]);
    expect(await linksOf('Slow')).toMatchObject([{ url: urls[0], status: 'extracted' }]);
  });

  it("keep a shared source's slower pace on the host that it redirects to", async () => {
    const news = await startOutlets({ outlets: 1, articles: 3 });
    const old = await startSite(
      Object.fromEntries(news.truth().map(({ url }, n) => [`/story/${n}`, [301, { location: url }]])),
    );
    const urls = [0, 1, 2].map((n) => `${old.url}/story/${n}`).join('\n');
    await createDataset(sluice, 'MovedFast', urls, paced(0));
    await createDataset(sluice, 'MovedSlow', urls, paced(0.2));
    expect(await extract('MovedFast')).toMatchObject({ extracted: 3 });
    expect(Math.min(...gapsOf(news.requests))).toBeGreaterThanOrEqual(200);
  });

  it('check each redirect against the address guard, robots.txt and the links that are known', async () => {
    const news = await startOutlets({ outlets: 1, articles: 2 });
    const [listed, unlisted] = news.truth();
    const closed = await startSite({});
    const to = (location) => [302, { location }];
    const targets = {
      known: to(listed.url),
      elsewhere: to(unlisted.url),
      forbidden: to(`${news.sites[0].url}/private/story-1234567`),
      closed: to(`${closed.url}/story/1234567`),
      file: to('file:///story.html'),
      home: to('/'),
      'signed-out': to('/login?next=1'),
      circle: to('/story/circle'),
      refused: [403],
    };
    const site = await startSite(
      Object.fromEntries(Object.entries(targets).map(([name, answer]) => [`/story/${name}`, answer])),
    );
    const urls = Object.keys(targets).map((name) => `${site.url}/story/${name}`);
    await createDataset(sluice, 'Hops', [...urls, listed.url].join('\n'), paced(0));
    const env = { SLUICE_ALLOW_PRIVATE_HOSTS: `${new URL(site.url).host},${listed.host}` };
    await sluice.json(['extract', '--dataset', 'Hops'], { env });
    expect((await linksOf('Hops')).map(({ status, reason }) => `${status}: ${reason}`)).toEqual([
      `not_article: duplicate: redirects to ${listed.url}`,
      'extracted: null',
      'not_article: robots.txt forbids it',
      expect.stringMatching(/^not_article: 127.0.0.1 is not a public address/),
      expect.stringMatching(/^not_article: .*not http or https/),
      '404: soft 404: redirects to the home page',
      'paywalled: redirects to a sign-in or subscription page',
      'not_article: its redirects loop',
      '403: HTTP 403',
      'extracted: null',
    ]);
    expect(closed.paths).toEqual([]);
    expect(fetchedTwice(news)).toEqual([]);
    expect(await sluice.json(['dataset', 'retry', 'Hops'])).toEqual({ retried: 2 });
  });

  it('refuse bad settings by name, and list the datasets for an unknown one', async () => {
    await createDataset(sluice, 'Lehigh', 'lehigh.example');
    const refusals = [
      [
        ['extract', '--dataset', 'Lehigh'],
        { INTER_REQUEST_MIN: 'fast' },
        /INTER_REQUEST_MIN must be a number/,
      ],
      [
        ['extract', '--dataset', 'Lehigh'],
        { INTER_REQUEST_MIN: '20' },
        /INTER_REQUEST_MIN \(20\).*INTER_REQUEST_MAX \(15\)/,
      ],
      [
        ['dataset', 'set', 'Lehigh', '--captcha-backoff-base', '9000'],
        {},
        /CAPTCHA_BACKOFF_BASE.*CAPTCHA_BACKOFF_MAX/,
      ],
    ];
    for (const [args, env, message] of refusals) {
      expect(await sluice.run(args, { env })).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(message),
      });
    }
    expect((await sluice.run(['extract', '--dataset', 'Leigh'])).stderr).toMatch(
      /no dataset "Leigh".*Lehigh/,
    );
    expect(
      await sluice.json([
        'dataset',
        'set',
        'lehigh',
        'INTER_REQUEST_MIN=90',
        '--inter-request-max',
        '180',
        '--cron',
        'none',
      ]),
    ).toMatchObject({
      interRequestMin: 90,
      interRequestMax: 180,
      batchSleepSeconds: 30,
      cron: null,
      nextDiscoveryAt: null,
    });
  });
});
