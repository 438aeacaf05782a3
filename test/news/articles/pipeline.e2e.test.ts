import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import {
  createDataset,
  createNewsDeployment,
  fetchedTwice,
  gapsOf,
  paced,
  requestsTo,
  startOutlets,
  startSite,
} from '../support.js';
import { ROOT } from '../../support/cli.js';
import { MODES } from '../../support/deployment.js';
import { until } from '../../support/until.js';

const PAGES = path.join(ROOT, '../shared/news/pages');
const COLLECTING = { ENABLE_DISCOVERY: 'true', ENABLE_VERIFICATION: 'true', ENABLE_EXTRACTION: 'true' };

describe(`from links to entities, ${MODES.at(-1)}`, () => {
  let sluice;
  const processAll = (env = {}) => sluice.json(['process', '--until-idle'], { env });
  const statuses = async () =>
    (await sluice.sql('SELECT DISTINCT status FROM candidate_links')).map(({ status }) => status);
  const analyzed = async () =>
    (
      await sluice.sql(
        'SELECT count(*) FROM articles WHERE analyzed_at IS NOT NULL AND primary_label IS NOT NULL',
      )
    )[0].count;

  beforeEach(async () => {
    sluice = await createNewsDeployment(MODES.at(-1));
    await sluice.up('provider-api');
  });
  afterEach(() => sluice.close());

  it('does each collecting step only when its flag is on', async () => {
    const news = await startOutlets({ outlets: 2, articles: 4, oddPages: false });
    await createDataset(sluice, 'Mizzou', news.sourceList(), paced(0));
    await processAll();
    expect(news.requests).toEqual([]);
    await processAll({ ENABLE_DISCOVERY: 'true', ENABLE_EXTRACTION: 'true' });
    expect(await statuses()).toEqual(['discovered']);
    await processAll({ ENABLE_VERIFICATION: 'true' });
    expect(await statuses()).toContain('article');
    expect(await analyzed()).toBe(0);
    await processAll({ ENABLE_EXTRACTION: 'true' });
    expect(await analyzed()).toBe(8);
  });

  it('collects every dataset at its own pace beside a dataset job, and fetches nothing twice', async () => {
    const news = await startOutlets({ outlets: 3, articles: 6, oddPages: false });
    await createDataset(sluice, 'Mizzou', news.sourceList(news.sites.slice(0, 2)), paced(0.1));
    await createDataset(sluice, 'Lehigh', news.sourceList(news.sites.slice(2)), paced(0.3));
    sluice.spawn(['process'], { env: COLLECTING });
    await until(async () => (await statuses()).length > 0);
    await sluice.json(['extract', '--dataset', 'Lehigh']);
    await until(async () => (await analyzed()) === 18);
    expect(fetchedTwice(news)).toEqual([]);
    expect(Math.min(...gapsOf(requestsTo(news, news.sites[2])))).toBeGreaterThanOrEqual(295);
  });

  it.skipIf(!existsSync(PAGES))('takes the real pages of ../shared through every step', async () => {
    const files = Object.keys(JSON.parse(readFileSync(path.join(PAGES, 'truth.json'), 'utf8')));
    const headers = { 'content-type': 'text/html', 'content-encoding': 'gzip' };
    const pages = files.map((file, i) => [
      `/2019/11/19/a-real-story-number-${i}`,
      [200, headers, readFileSync(path.join(PAGES, file))],
    ]);
    const site = await startSite(Object.fromEntries(pages));
    const urls = pages.map(([route]) => site.url + route);
    await createDataset(sluice, 'Real', urls.join('\n'), paced(0));
    await processAll(COLLECTING);

    const [totals] = await sluice.sql(
      `SELECT count(*) AS articles, count(DISTINCT primary_label) AS topics, count(*) FILTER (WHERE is_wire) AS wire,
              min(length(text)::float8 / length(original_text)) AS "leastKept" FROM articles`,
    );
    // Two pages are a paywall's teasers.
    expect(totals.articles).toBe(files.length - 2);
    expect(await analyzed()).toBe(totals.articles);
    expect(totals.topics).toBeGreaterThanOrEqual(6);
    expect(totals.wire).toBe(10);
    expect(totals.leastKept).toBeGreaterThan(0.8);

    const texts = () => sluice.sql('SELECT md5(text), title, primary_label FROM articles ORDER BY id');
    const before = await texts();
    site.paths.length = 0;
    const { steps } = await sluice.json(['reprocess', '--dataset', 'Real', '--from', 'extraction']);
    expect(site.paths).toEqual([]);
    expect(steps[0]).toMatchObject({ done: totals.articles, setAside: 0 });
    expect(await texts()).toEqual(before);
  });
});
