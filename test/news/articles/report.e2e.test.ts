import { TOPIC_LABELS } from '@sluice/contracts';
import { TopicModel } from '@sluice/news/analysis';
import { dayInZone } from '@sluice/platform/text';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { NewsSimulator } from '../../../dist/apps/simulator/src/index.js';
import { BUNDLED_ACCURACY } from '../../../libs/news/src/reports/methods.js';
import { MODES, scratchFolder } from '../../support/deployment.js';
import { hasTool, toolPath } from '../../support/tools.js';
import { createDataset, createNewsDeployment, paced } from '../support.js';

const ODD_NAME = '<img src=x onerror=alert(1)> =Gazette';
const COLLECTING = { ENABLE_DISCOVERY: 'true', ENABLE_VERIFICATION: 'true', ENABLE_EXTRACTION: 'true' };

function countsOf(stories) {
  const count = (test) => stories.filter(test).length;
  return {
    stories: stories.length,
    original: count(({ originality }) => originality === 'original'),
    wire: count(({ originality }) => originality === 'wire'),
    reprint: count(({ originality }) => originality === 'reprint'),
    local: count(({ locality }) => locality === 'local'),
  };
}

const withTopics = (stories) => ({
  ...countsOf(stories),
  topics: Object.fromEntries(
    TOPIC_LABELS.map((label) => [label, { stories: stories.filter(({ topic }) => topic === label).length }]),
  ),
});

it('cites the accuracy of the model that is bundled', () =>
  expect(BUNDLED_ACCURACY.version).toBe(TopicModel.bundled().version));

describe(`the report, ${MODES.at(-1)}`, () => {
  let sluice, news, truth;
  const report = async (query = '') => (await sluice.api('GET', `/api/report?dataset=mizzou&${query}`)).body;
  const storiesOf = ({ host }) => truth.filter((story) => story.host === host);

  beforeAll(async () => {
    news = await NewsSimulator.start({ outlets: 6, articles: 16, days: 20, reprints: true });
    truth = news.truth();
    sluice = await createNewsDeployment(MODES.at(-1));
    await sluice.up('provider-api');
    // Closed ports on loopback: one outlet in a county of its own, and one with no place.
    const silent = `7,${ODD_NAME},Kirksville,Adair,MO,http://127.0.0.1:1\n8,The Nowhere News,Nowhere Much,,MO,http://127.0.0.1:2\n`;
    await createDataset(sluice, 'Mizzou', news.sourceList() + silent, paced(0));
    await sluice.json(['process', '--until-idle'], { env: COLLECTING });
  });
  afterAll(() => Promise.all([sluice?.close(), news?.close()]));

  it("equals the simulator's truth for each outlet and topic", async () => {
    const { rows, totals, reprints } = await report('by=outlet');
    expect(totals).toMatchObject({
      ...withTopics(truth),
      originalShare: 0.75,
      localShare: 0.75,
      completeOutlets: 6,
      outlets: 8,
    });
    for (const [index, site] of news.sites.entries()) {
      const authors = new Set(
        storiesOf(site).flatMap(({ author, originality }) => (originality === 'original' ? author : [])),
      );
      expect(rows.find(({ source }) => source === site.host)).toMatchObject({
        ...withTopics(storiesOf(site)),
        bylines: authors.size,
        collection: 'complete',
      });
      expect(reprints.filter(({ source }) => source === site.host)).toMatchObject([
        { originName: 'Associated Press', stories: 2 },
        { originName: news.sites[(index + 1) % 6].outlet.name, stories: 2 },
      ]);
    }
    expect((await report('by=topic')).rows).toMatchObject(
      TOPIC_LABELS.map((label) => ({
        topic: label,
        ...countsOf(truth.filter(({ topic }) => topic === label)),
      })),
    );
    expect((await report('by=author')).rows.reduce((sum, { stories }) => sum + stories, 0)).toBe(
      truth.length,
    );
  });

  it('lists every county, and tells no outlet from one of which nothing is known', async () => {
    const { rows, warnings } = await report();
    const county = (name) => rows.find((row) => row.county === name);
    expect(rows).toHaveLength(115 + 1);
    expect(county('Polk County')).toMatchObject({
      countyFips: '29167',
      ...countsOf(storiesOf(news.sites[1])),
      originalAbout: 12,
      collection: 'complete',
    });
    expect(rows.reduce((sum, { storiesAbout }) => sum + storiesAbout, 0)).toBe(
      truth.filter(({ locality }) => locality !== 'beyond').length,
    );
    expect(county('Adair County')).toMatchObject({
      stories: 0,
      outlets: 1,
      originalShare: null,
      collection: 'unknown',
    });
    expect(county('Worth County')).toMatchObject({ stories: 0, collection: 'no outlet' });
    expect(rows.at(-1)).toMatchObject({ countyFips: null, outlets: 1 });
    expect(warnings).toEqual([
      expect.stringContaining('2 outlets may have stories that were not collected'),
      expect.stringContaining('could not be placed: The Nowhere News'),
    ]);
  });

  it('counts by week and within dates, and shows weeks that no listing reached', async () => {
    const day = (daysAgo) => new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);
    const { rows, totals } = await report(`by=week&from=${day(50)}&to=${day(5)}`);
    const outletDay = ({ publishedAt }) => dayInZone(publishedAt, 'America/Chicago');
    const wanted = truth.filter((story) => outletDay(story) <= day(5));
    expect(totals).toMatchObject(countsOf(wanted));
    expect(rows[0]).toMatchObject({ stories: 0, collection: 'unknown' });
    for (const { week, ...row } of rows) {
      const age = (story) => Date.parse(outletDay(story)) - Date.parse(week);
      expect(row).toMatchObject(
        countsOf(wanted.filter((story) => age(story) >= 0 && age(story) < 7 * 86_400_000)),
      );
    }
    expect((await report('from=2025-02-30')).status).toBe(400);
  });

  it('prints a table, and writes files', async () => {
    expect((await sluice.run(['report', '--dataset', 'Mizzou'])).stdout).toMatch(
      /^Polk County, MO +\d+ +1 +16 +complete +100% +75% +75%/m,
    );
    expect(parse(await report('by=outlet&format=csv'), { bom: true, columns: true })[0]).toMatchObject({
      outlet: ODD_NAME,
      stories: '0',
      topic_sports: '0',
      topic_sports_share: '',
    });
    const file = path.join(scratchFolder(), 'counties.parquet');
    await sluice.json(['report', '--dataset', 'Mizzou', '-o', file]);
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(file) });
    expect(rows.find(({ county_fips }) => county_fips === '29019')).toMatchObject({
      stories: 16,
      original_share: 0.75,
      collection: 'complete',
    });
  });

  it.runIf(hasTool('chromium'))('writes one page that asks for nothing else', async () => {
    const browser = await chromium.launch({ executablePath: toolPath('chromium') });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.setContent(await report('format=html'));
    expect(await page.locator('section svg').count()).toBe(4);
    expect(await page.locator('[aria-label=geo] path').count()).toBe(115);
    expect(await page.locator('img, script').count()).toBe(0);
    expect(await page.locator('.warnings').innerText()).toContain(ODD_NAME);
    expect(await page.locator('section').last().innerText()).toContain(
      `The model ${BUNDLED_ACCURACY.version} labelled 96 stories`,
    );
    expect(requests).toEqual([]);
  });
});
