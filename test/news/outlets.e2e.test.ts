import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { MODES } from '../support/deployment.js';
import { until } from '../support/until.js';
import {
  createDataset,
  createNewsDeployment,
  paced,
  requestsTo,
  startOutlets,
  startSite,
} from './support.js';

let sluice;
let apiProcess;
const job = (name, slug, ...flags) => sluice.json([name, '--dataset', slug, ...flags]);
const api = async (method, route, body?) => (await sluice.api(method, `/api/datasets/${route}`, body)).body;

async function collect(slug, list, settings = {}) {
  await createDataset(sluice, slug, list, paced(0, settings));
  await job('discover-urls', slug);
  return job('extract', slug);
}

function useDeployment(mode) {
  beforeAll(async () => {
    sluice = await createNewsDeployment(mode);
    apiProcess = await sluice.up('provider-api');
  });
  afterAll(() => sluice.close());
}

describe('a researcher', () => {
  useDeployment('embedded');

  it('learns of a misread outlet, writes a recipe, and recovers its stories with no request', async () => {
    const news = await startOutlets({ outlets: 2, habits: ['misread', 'none'], articles: 3 });
    const [{ host }] = news.sites;
    expect(await collect('Mend', news.sourceList())).toMatchObject({
      extracted: 3,
      troubles: [
        { host, state: 'misread', advice: expect.stringContaining(`sluice outlet recipe Mend ${host}`) },
      ],
    });
    const requests = news.requests.length;
    const { html } = await sluice.json(['outlet', 'page', 'Mend', host]);
    const inspected = await sluice.json(
      ['inspect', 'page', '-', '--recipe', '{"body": "[data-part=copy]"}'],
      { input: html },
    );
    expect(news.truth().map(({ text }) => text)).toContain(inspected.text);

    const recipe = ['outlet', 'recipe', 'Mend', host, '--body'];
    expect(await sluice.run([...recipe, 'div[['])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('body "div[[" is not a CSS selector'),
    });
    expect((await sluice.run([...recipe, '[data-part=copy]', '--try'])).stdout).toContain(
      '3 of 3 stored pages read as articles',
    );
    expect((await api('GET', `Mend/sources/${host}`)).recipe).toBeNull();
    await sluice.json([...recipe, '[data-part=copy]']);
    expect(await job('reprocess', 'Mend', '--source', host)).toMatchObject({
      rejectedPages: 3,
      recovered: 3,
    });

    expect(
      await sluice.sql(
        'SELECT title, original_text AS text FROM articles WHERE source = $1 ORDER BY published_at DESC',
        [host],
      ),
    ).toEqual(news.sites[0].truth().map(({ title, text }) => ({ title, text })));
    expect(news.requests).toHaveLength(requests);
    expect(await api('GET', `Mend/sources/${host}`)).toMatchObject({ state: 'collecting', missed: {} });
    expect(await sluice.sql('SELECT url FROM link_pages')).toEqual([]);
  });
});

describe('outlets', () => {
  useDeployment(MODES.at(-1));

  const page = (body) => [
    200,
    { 'content-type': 'text/html' },
    `<!doctype html><title>Fair opens on Friday</title>${body}${'<!-- -->'.repeat(30)}`,
  ];
  const STORY =
    '<p>The county fair opens on Friday with a parade down Main Street, and runs through the weekend at the fairgrounds.</p>';
  const siteOf = (answer, more = {}) =>
    startSite({
      '/': page('<a href="/2024/05/01/fair-opens-friday/">Fair</a>'),
      '/2024/05/01/fair-opens-friday/': answer,
      ...more,
    });

  it('each have one true state, on which the command, the API and the metrics agree', async () => {
    const well = await siteOf(page(STORY));
    const sites = {
      collecting: well,
      blocked: await siteOf([403]),
      paywalled: await siteOf(page('<p>Subscribe to continue reading.</p>')),
      needs_javascript: await siteOf(page('<div id="root"></div><script src="/app.js"></script>')),
      misread: await siteOf(page('')),
      moved: await startSite({ '/': [301, { location: (await siteOf(page(STORY))).url }] }),
      dead: await startSite({ '/': [410] }),
      unreachable: await startSite({ '/robots.txt': [503] }),
    };
    await collect(
      'States',
      Object.values(sites)
        .map(({ url }) => url)
        .join('\n'),
    );
    const shown = (await sluice.json(['dataset', 'show', 'States'])).sourceHealth;
    const { items } = await api('GET', 'States/sources');
    const metrics = (await sluice.api('GET', '/metrics')).body;
    for (const [state, { url }] of Object.entries(sites)) {
      const { host } = new URL(url);
      const expected =
        state === 'collecting'
          ? { state, health: 'ok' }
          : {
              state,
              since: expect.any(String),
              reason: expect.any(String),
              advice: expect.any(String),
              nextTryAt: expect.any(String),
            };
      for (const list of [shown, items])
        expect(list.find((outlet) => outlet.host === host)).toMatchObject(expected);
      expect(metrics).toContain(
        `sluice_news_source_state{dataset="States",source="${host}",state="${state}"} 1`,
      );
    }
    expect(items.filter(({ health }) => health === 'ok')).toHaveLength(2);

    await sluice.sql(`UPDATE articles SET extracted_at = now() - interval '9 days'`);
    expect((await api('GET', `States/sources/${new URL(well.url).host}`)).state).toBe('quiet');

    await api('PATCH', 'States', { keepRejectedDays: 0 });
    const kept = async () => (await sluice.sql('SELECT url FROM link_pages')).length;
    expect(await kept()).toBe(3);
    await job('extract', 'States');
    expect(await kept()).toBe(0);
  });

  it('are out of quota, or far below their usual rate', async () => {
    const news = await startOutlets({ outlets: 1, articles: 20, days: 21 });
    const [{ host }] = news.sites;
    await collect('Rate', news.sourceList(), { maxRequestsPerDay: 10 });
    expect(await api('GET', `Rate/sources/${host}`)).toMatchObject({ state: 'out_of_quota' });
    await api('PATCH', 'Rate', { maxRequestsPerDay: null });
    expect((await job('extract', 'Rate')).troubles).toEqual([]);
    await sluice.sql(
      `UPDATE articles SET published_at = published_at - interval '7 days' WHERE source = $1`,
      [host],
    );
    expect((await api('GET', `Rate/sources/${host}`)).warnings).toEqual([
      expect.stringMatching(/far below its usual rate: 0 articles/),
    ]);
  });

  it("follow a recipe's feeds and patterns, and are dated in their own time zone", async () => {
    const dated = page(`<meta property="article:published_time" content="2024-05-02T02:30:00Z">${STORY}`);
    const site = await startSite({
      '/': page(''),
      '/latest': page('<a href="/news/">Fair</a><a href="/2024/05/01/an-advert/">Ad</a>'),
      '/news/': dated,
    });
    const { host } = new URL(site.url);
    await createDataset(sluice, 'Recipe', `name,city,state,url\nHerald,El Paso,TX,${site.url}`, paced(0));
    const put = (recipe) => sluice.api('PUT', `/api/datasets/Recipe/sources/${host}/recipe`, recipe);
    expect(await put({ include: ['(a+'], feeds: ['no feed'] })).toMatchObject({
      status: 400,
      body: { errors: [{ field: 'include' }, { field: 'feeds' }] },
    });
    await put({ startPages: [`${site.url}/latest`], include: ['^/news/', '^/2024/'], exclude: ['advert'] });
    await job('discover-urls', 'Recipe');
    await job('extract', 'Recipe');
    expect(
      await sluice.sql('SELECT url, published_on::text FROM articles WHERE source = $1', [host]),
    ).toEqual([{ url: `${site.url}/news/`, published_on: '2024-05-01' }]);
    expect(site.paths).not.toContain('/2024/05/01/an-advert/');
    expect((await api('GET', `Recipe/sources/${host}`)).location.timeZone).toBe('America/Denver');
  });

  it('are named, paused and deleted in one dataset without touching another', async () => {
    const news = await startOutlets({ outlets: 3, articles: 2 });
    const [shared, own, paused] = news.sites;
    await collect('First', `name,city,url\nGazette,Rolla,${shared.url}`);
    await createDataset(
      sluice,
      'Second',
      `name,city,url\nOther,Salem,${shared.url}\nOwn,,${own.url}\nIdle,,${paused.url}`,
      paced(0),
    );
    expect(await api('GET', `First/sources/${shared.host}`)).toMatchObject({
      name: 'Gazette',
      location: { city: 'Rolla' },
    });
    expect(await sluice.json(['outlet', 'edit', 'Second', 'other', '--name', 'Renamed'])).toMatchObject({
      name: 'Renamed',
    });
    expect((await api('GET', `First/sources/${shared.host}`)).name).toBe('Gazette');

    await job('discover-urls', 'Second');
    expect(await sluice.json(['outlet', 'pause', 'Second', 'Idle'])).toMatchObject({ state: 'paused' });
    const requests = requestsTo(news, paused).length;
    expect(await job('extract', 'Second')).toMatchObject({ extracted: 2 });
    expect(await job('discover-urls', 'Second')).toMatchObject({ pausedSources: [paused.host] });
    expect(requestsTo(news, paused)).toHaveLength(requests);
    await api('PATCH', `Second/sources/${paused.host}`, { isPaused: false });
    expect(await job('extract', 'Second', '--source', paused.url)).toMatchObject({ extracted: 2 });

    // The shared outlet's articles were extracted before this dataset had them.
    await until(
      async () =>
        (await sluice.sql(`SELECT 1 FROM outbox WHERE routing_key = 'article.extracted.second'`)).length ===
        6,
    );

    const stored = async () =>
      (
        await sluice.sql('SELECT source FROM articles WHERE source = ANY($1)', [
          news.sites.map(({ host }) => host),
        ])
      ).length;
    expect(await api('DELETE', `Second/sources/${own.host}?confirm=true`)).toMatchObject({
      articles: 2,
      isDeleted: true,
    });
    expect((await sluice.api('POST', '/api/datasets/Second/rename', { slug: 'first' })).status).toBe(409);
    await sluice.json(['dataset', 'rename', 'Second', 'Third']);
    expect(await sluice.json(['dataset', 'delete', 'Third'])).toMatchObject({
      sources: 1,
      articles: 2,
      sharedArticles: 2,
      isDeleted: false,
    });
    expect(await stored()).toBe(4);
    await sluice.json(['dataset', 'delete', 'Third', '--yes']);
    expect(await stored()).toBe(2);
    expect(await api('GET', 'First')).toMatchObject({ sources: 1, funnel: { extracted: 2 } });
    expect(
      await sluice.sql('SELECT host FROM sources WHERE host = ANY($1)', [[own.host, paused.host]]),
    ).toEqual([]);
  });
});

describe('a paused outlet', () => {
  useDeployment(MODES.at(-1));

  it('keeps a discovery that was asked for before the pause', async () => {
    const news = await startOutlets({ outlets: 2, articles: 2 });
    const [paused, other] = news.sites.map(({ host }) => `Held/sources/${host}`);
    await createDataset(sluice, 'Held', news.sourceList(), paced(0, { cron: null }));
    await api('POST', 'Held/run', {});
    await api('PATCH', paused, { isPaused: true });
    // An embedded store takes one `sluice up` at a time.
    await apiProcess.stop();
    await sluice.up(['provider-api', 'dataset-discovery']);
    await until(async () => (await api('GET', other)).lastDiscoveredAt);
    expect(requestsTo(news, news.sites[0])).toEqual([]);
    await api('PATCH', paused, { isPaused: false });
    await until(async () => (await api('GET', paused)).links >= 2, { timeoutMs: 30_000 });
  });
});
