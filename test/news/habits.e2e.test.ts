import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { NewsSimulator } from '../../dist/apps/simulator/src/index.js';
import { MODES } from '../support/deployment.js';
import {
  createDataset,
  createNewsDeployment,
  paced,
  requestsTo,
  startOutlets,
  startSite,
} from './support.js';

let sluice;
beforeAll(async () => {
  sluice = await createNewsDeployment(MODES.at(-1));
  await sluice.up('provider-api');
});
afterAll(() => sluice.close());

const job = (name, slug, ...flags) => sluice.json([name, '--dataset', slug, ...flags]);
const articlesOf = (site) =>
  sluice.sql(
    `SELECT title, authors, text, source FROM articles WHERE split_part(source, '/', 1) = $1 ORDER BY published_at DESC`,
    [site.host],
  );
const titles = (stories) => stories.map(({ title }) => title);
const stateOf = async (slug, source) =>
  (await sluice.api('GET', `/api/datasets/${slug}/sources/${encodeURIComponent(source)}`)).body;

describe('an outlet with the habit', () => {
  const WHOLE = [
    'section',
    'foreign-listing',
    'home-refresh',
    'same-story',
    'visitor-id',
    'cookie-redirect',
    'header-byte',
    'appended-stories',
    'multi-page',
    'live-blog',
    'embedded-json',
    'uploader-as-author',
  ];
  const OTHERS = ['sister-domain', 'offsite-redirect', 'moved', 'metered-brief', 'consent-page'];
  let news;
  const site = (habit) => news.sites.find((each) => each.habit === habit);

  beforeAll(async () => {
    // Each has a plain neighbour, which is in no dataset.
    const habits = [...WHOLE, ...OTHERS].flatMap((habit) => [habit, undefined]);
    news = await NewsSimulator.start({
      outlets: habits.length,
      habits,
      articles: 3,
      styles: ['wordpress', 'broadcast', 'static'],
    });
    await createDataset(sluice, 'Habits', news.sourceList(news.sites.filter(({ habit }) => habit)), paced(0));
    await job('discover-urls', 'Habits');
    await job('extract', 'Habits');
  });
  afterAll(() => news.close());

  it.each(WHOLE)('%s has each of its own stories once, whole', async (habit) => {
    const expected = site(habit)
      .truth()
      .map(({ title, author, text }) => ({ title, authors: [author], text }));
    const articles = await articlesOf(site(habit));
    // Some pages end with the paper's line about itself.
    expect(
      articles.map((article) => ({
        ...article,
        text: article.text.replace(/\n\n[^\n]* has served [^\n]*$/, ''),
      })),
    ).toMatchObject(expected);
  });

  it('section is stored as host/section', async () => {
    expect((await articlesOf(site('section')))[0].source).toBe(`${site('section').host}/towns/ashland`);
  });

  it.each(['sister-domain', 'moved'])('%s has the stories of the site that it leads to', async (habit) => {
    expect(titles(await articlesOf(site(habit)))).toEqual(titles(site(habit).neighbour.truth()));
  });

  it("offsite-redirect lacks the other site's page, and counts it", async () => {
    const outlet = site('offsite-redirect');
    expect(titles(await articlesOf(outlet))).toEqual(titles(outlet.truth().slice(1)));
    expect(await stateOf('Habits', outlet.host)).toMatchObject({
      state: 'collecting',
      missed: { offsite: 1 },
    });
  });

  it('metered-brief has its briefs', async () => {
    const leads = site('metered-brief')
      .truth()
      .map(({ text }) => ({ text: text.split('\n')[0] }));
    expect(await articlesOf(site('metered-brief'))).toMatchObject(leads);
  });

  it('consent-page has no story, and is blocked', async () => {
    expect(await stateOf('Habits', site('consent-page').host)).toMatchObject({
      state: 'blocked',
      cause: 'needs_consent',
      articles: 0,
    });
  });

  it('cookie-redirect is sent no cookie from an earlier link', async () => {
    expect(
      requestsTo(news, site('cookie-redirect')).filter(({ path }) => path.startsWith('/session')),
    ).toHaveLength(3);
    expect(await sluice.sql('SELECT id FROM candidate_links WHERE cookies IS NOT NULL')).toEqual([]);
  });

  it('visitor-id has nothing new at the next visit', async () => {
    const { sources } = await job('discover-urls', 'Habits', '--source', site('visitor-id').host);
    expect(sources).toMatchObject([{ found: 3, added: 0 }]);
  });

  it('multi-page is still whole after reprocessing, with no request', async () => {
    const requests = news.requests.length;
    expect(await job('reprocess', 'Habits', '--source', site('multi-page').host)).toMatchObject({
      articles: 3,
    });
    const stored = await sluice.sql(
      'SELECT original_text AS text FROM articles WHERE source = $1 ORDER BY published_at DESC',
      [site('multi-page').host],
    );
    expect(stored).toEqual(
      site('multi-page')
        .truth()
        .map(({ text }) => ({ text })),
    );
    expect(news.requests).toHaveLength(requests);
  });
});

it('a backfill reaches through archives, and says how far the listings reach and what the cap left', async () => {
  const habits = ['paged-archive', 'dated-archive', 'posts-api', 'touched-lastmod'];
  const news = await startOutlets({
    outlets: 4,
    habits,
    articles: 12,
    days: 360,
    styles: ['broadcast', 'broadcast', 'broadcast', 'wordpress'],
  });
  await createDataset(sluice, 'Back', news.sourceList(), paced(0));
  const day = (index) => news.sites[0].truth()[index].publishedAt.toISOString().slice(0, 10);
  await job('discover-urls', 'Back', '--since', day(8), '--until', day(6));
  for (const site of news.sites) {
    const links = await sluice.sql('SELECT url FROM candidate_links WHERE source = $1', [site.host]);
    const found = site
      .truth()
      .flatMap(({ url }, index) => (links.some((link) => link.url === url) ? index : []));
    // A month's page dates its stories only to the month.
    expect(
      site.habit === 'dated-archive' ? found.filter((index) => index !== 5 && index !== 9) : found,
      site.habit,
    ).toEqual([6, 7, 8]);
  }

  const only = ['discover-urls', '--dataset', 'Back', '--source', news.sites[3].host];
  expect((await sluice.run([...only, '--since', '1999-01-01', '--until', '1999-12-31'])).stdout).toContain(
    `nothing was found in the period: its listings reach from ${day(11)}`,
  );
  expect((await sluice.run([...only, '--max-articles', '2'])).stdout).toContain(
    'it took the newest 2 links, and 7 more were left',
  );
});

it('a spell of maintenance burns no link, whatever form it takes', async () => {
  const news = await startOutlets({ outlets: 2, articles: 6 });
  await createDataset(sluice, 'Spell', news.sourceList(), paced(0));
  await job('discover-urls', 'Spell');
  [news.sites[0].habit, news.sites[1].habit] = ['maintenance', 'maintenance-redirect'];
  expect(await job('extract', 'Spell')).toMatchObject({
    extracted: 0,
    troubles: Array(2).fill({ state: 'unreachable', cause: 'outage' }),
  });
  expect(await articlesOf(news.sites[0])).toEqual([]);

  for (const site of news.sites) site.habit = undefined;
  await sluice.sql(
    `UPDATE host_paces SET paused_until = NULL; UPDATE candidate_links SET due_at = now() WHERE cause = 'outage'`,
  );
  expect(await job('extract', 'Spell')).toMatchObject({ extracted: 12, troubles: [] });
});

it('short spells of maintenance burn no link, and an odd short story is still taken', async () => {
  const news = await startOutlets({ outlets: 4, articles: 4 });
  const [notice, redirect, odd, twice] = news.sites;
  const oddPath = odd.outlet.pages[1].path;
  const SPELLS = [
    [notice, (nth) => nth === 2 && 'maintenance'],
    [redirect, (nth) => nth === 2 && 'maintenance-redirect'],
    // The second and third links meet one spell, and after an article the next.
    [twice, (nth) => [2, 3, 5, 6].includes(nth) && 'maintenance'],
    [odd, (_, path) => path === oddPath && 'maintenance'],
  ];
  await createDataset(sluice, 'Blip', news.sourceList(), paced(0));
  await job('discover-urls', 'Blip');
  for (const [site, habitAt] of SPELLS) {
    const serve = site.serve.bind(site);
    let stories = 0;
    site.serve = (request, response) => {
      site.habit = (site.outlet.pageAt(request.url) && habitAt(++stories, request.url)) || undefined;
      serve(request, response);
    };
  }
  await job('extract', 'Blip');
  await sluice.sql(
    'UPDATE candidate_links SET due_at = now() WHERE due_at IS NOT NULL AND source = ANY($1)',
    [[redirect.host, twice.host]],
  );
  await job('extract', 'Blip');

  for (const site of [notice, redirect, twice])
    expect(titles(await articlesOf(site))).toEqual(titles(site.truth()));
  expect(titles(await articlesOf(odd))).toContain('Pardon the dust');
});

it('a link keeps its later attempts through failures before it, and through a reprocess', async () => {
  const news = await startOutlets({ outlets: 2, articles: 3 });
  await createDataset(sluice, 'Again', news.sourceList(), paced(0));
  await job('discover-urls', 'Again');
  const [placeholder, worn] = news.sites;
  for (const site of news.sites) site.setFaults({ rules: [{ kind: 'html', times: 1 }] });
  await sluice.sql('UPDATE candidate_links SET attempts = 3 WHERE source = $1', [worn.host]);
  expect(await job('extract', 'Again')).toMatchObject({ extracted: 4 });

  await sluice.json(['reprocess', '--dataset', 'Again', '--from', 'extraction']);
  await job('extract', 'Again');
  await sluice.sql(
    'UPDATE candidate_links SET due_at = now() WHERE due_at IS NOT NULL AND source = ANY($1)',
    [[placeholder.host, worn.host]],
  );
  await job('extract', 'Again');
  for (const site of news.sites) expect(titles(await articlesOf(site))).toEqual(titles(site.truth()));
});

it("a blocked feed does not cost the sitemap's links, and is read last the next time", async () => {
  const stories = '<urlset><url><loc>/story/1234567</loc></url></urlset>';
  const home =
    '<link rel="alternate" type="application/rss+xml" href="/feed"><a href="/story/7654321">Fair opens</a>';
  const site = await startSite({
    '/': [200, {}, home],
    '/sitemap.xml': [200, {}, stories],
    '/feed': [403, { 'cf-mitigated': 'challenge' }],
  });
  await createDataset(sluice, 'Feed', site.url, paced(0));
  const visit = async () => {
    await sluice.sql('UPDATE host_paces SET paused_until = NULL');
    return job('discover-urls', 'Feed');
  };
  expect(await visit()).toMatchObject({ discovered: 1, pausedHosts: [{}] });
  expect(await visit()).toMatchObject({ discovered: 1, pausedHosts: [{}] });
  expect(await visit()).toMatchObject({
    pausedHosts: [],
    sources: [{ warnings: [expect.stringContaining('left alone')] }],
  });
});

it('obeys the start of a robots.txt past every limit, reads a large sitemap, and tries a 406 again', async () => {
  const urls = Array.from(
    { length: 12_000 },
    (_, n) => `<url><loc>/story/${1e6 + n}</loc><!-- ${'x'.repeat(80)} --></url>`,
  );
  const site = await startSite({
    '/robots.txt': [200, {}, `User-agent: *\nDisallow: /story/1000000\n${'# filler\n'.repeat(1_500_000)}`],
    '/sitemap.xml': [200, {}, `<urlset>${urls.join('')}</urlset>`],
    '/story/1000001': [406],
  });
  await createDataset(sluice, 'Large', site.url, paced(0, { maxArticles: 2 }));
  expect((await job('discover-urls', 'Large')).sources).toMatchObject([{ found: 2, left: 11_998 }]);
  await job('extract', 'Large');
  expect(
    await sluice.sql(
      'SELECT cause, due_at IS NOT NULL AS due FROM candidate_links WHERE source = $1 ORDER BY url',
      [new URL(site.url).host],
    ),
  ).toEqual([
    { cause: 'robots', due: false },
    { cause: 'failed', due: true },
  ]);
});

it('keeps different stories that a template gives one canonical address', async () => {
  const story = (title) => [
    200,
    { 'content-type': 'text/html' },
    `<link rel="canonical" href="/2024/05/01/the-first-story/"><h1>${title}</h1><p>${`${title} is the talk of the whole town this week. `.repeat(4)}</p>`,
  ];
  const site = await startSite({
    '/story/1000001': story('The fair'),
    '/story/1000002': story('The flood'),
    '/story/1000003': story('The fair'),
  });
  await createDataset(
    sluice,
    'Template',
    [1, 2, 3].map((n) => `${site.url}/story/100000${n}`).join('\n'),
    paced(0),
  );
  expect(await job('extract', 'Template')).toMatchObject({ extracted: 2, notExtracted: { not_article: 1 } });
});
