import { readFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { NewsSimulator } from '../../apps/simulator/src/index.js';
import { BEST_MODE, createSeasons } from '../seasons/harness.js';
import { hasTool, toolPath } from '../support/tools.js';
import { until } from '../support/until.js';

const KEY = 'sesame';
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

describe.runIf(hasTool('chromium'))('the console in Chromium', () => {
  let seasons, news, browser, page, services;
  const pageErrors = [];
  const card = (name) => page.getByRole('region', { name, exact: true });
  const click = (name, within = page) => within.getByRole('button', { name, exact: true }).first().click();
  const sees = (text, within = page) => within.getByText(text).first().waitFor();
  const open = (section) =>
    page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: section }).click();

  /** Saves what the page looks like when SLUICE_TEST_SCREENSHOTS names a folder. */
  async function screenshot(name) {
    const folder = process.env.SLUICE_TEST_SCREENSHOTS;
    if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`), fullPage: true });
  }

  beforeAll(async () => {
    news = await NewsSimulator.start({ outlets: 4, articles: 6 });
    const env = {
      SLUICE_API_KEY: KEY,
      SLUICE_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
      ESPN_MAX_ATTEMPTS: '1',
      ESPN_REQUESTS_PER_SECOND: '20',
    };
    seasons = await createSeasons(BEST_MODE, { env });
    const args = [
      '--no-sandbox',
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ];
    [services, browser] = await Promise.all([
      seasons.sluice.up(),
      chromium.launch({ executablePath: toolPath('chromium'), args }),
    ]);
    page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => pageErrors.push(error.message));
    page.on('request', (request) => {
      if (!request.url().includes(services.url) && !request.url().startsWith('data:'))
        pageErrors.push(`loaded ${request.url()}`);
    });
  });
  afterEach(() => expect(pageErrors).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await Promise.all([seasons.close(), news.close()]);
  });

  it('asks for the API key, by keyboard alone', async () => {
    await page.goto(services.url);
    for (const [key, then] of [
      ['wrong', 'That key was refused.'],
      [KEY, 'All is well.'],
    ]) {
      await page.locator('input[name=key]:focus').waitFor();
      await page.keyboard.type(key);
      await page.keyboard.press('Enter');
      await sees(then);
    }
    await sees('7 of 7');
    await page.getByRole('link', { name: 'Seasons' }).press('Enter');
    await sees('No seasons yet');
    await page.locator('main:focus').waitFor();
  });

  it('starts, pauses and resumes a season, and shows what failed', async () => {
    const game = seasons.espn.truth('FootballNcaa', 2023, 'Fbs').games.find(({ completed }) => completed);
    seasons.espn.setGaps([{ kind: 'statistics', mode: 'fails', id: game.id }]);
    await page.getByLabel('Years').fill('1200');
    await click('Start');
    await sees('must be from 1869');
    await page.getByLabel('Years').fill('2023');
    await click('Start');
    await click('Pause');
    await click('Resume');
    await sees('2 failed here.', card('Verification'));
    await sees('season.completed.espn.football-ncaa', card('Messages'));
    await screenshot('run');
    await open('Overview');
    await sees('FootballNcaa 2023 ended with gaps');
  });

  it('replays and discards dead letters, and repairs the rest', async () => {
    seasons.espn.setGaps([]);
    await open('Dead letters');
    await sees('ESPN answered 500.');
    await page.getByText('Payload').first().click();
    await sees('"documentType": "EventTeamStatistics"');
    await screenshot('dead-letters');
    await click('Discard');
    await click('Discard', page.getByRole('dialog'));
    await until(async () => (await page.getByText('Payload').count()) === 1);
    await click('Replay');
    await sees('No dead letters');

    await open('Seasons');
    await page.getByRole('link', { name: 'College football 2023' }).click();
    await sees('1 failed here.', card('Verification'));
    await click('Repair');
    await sees('Nothing failed here.', card('Verification'));
    await seasons.expectTruth();
  });

  it('resets and disables records, and adds a recurring one', async () => {
    const venue = card('ResourceIndex records').getByRole('row', { name: /Venue/ });
    await click('Reset', venue);
    await click('Disable', venue);
    await sees('Disabled', venue);
    expect(
      await seasons.sluice.sql(`SELECT is_enabled, last_page_index FROM resource_index WHERE tier = 'venue'`),
    ).toEqual([{ is_enabled: false, last_page_index: null }]);
    await open('Seasons');
    await card('Recurring records').getByLabel('Cron').fill('0 0 29 2 *');
    await click('Add');
    await sees(/^in \d+/, card('Recurring records'));
    await screenshot('seasons');
  });

  it('uploads a source list, sets its pace and runs it', async () => {
    await open('Datasets');
    await page.getByLabel('Dataset name').fill('Mizzou');
    await page
      .getByLabel('Source list:')
      .setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(news.sourceList()) });
    await click('Upload');
    await sees('gained 4 sources');
    await card('All datasets').getByRole('link', { name: 'Mizzou' }).click();
    await page.getByLabel('Most gap').fill('0.02');
    await click('Save');
    await card('Pace and schedule').getByRole('alert').waitFor();
    await page.getByLabel('Least gap').fill('0.01');
    await click('Save');
    await sees('Saved.');
    await click('Run now');
    await sees('24', card('Funnel').getByRole('listitem').filter({ hasText: 'Analysed' }));
    await screenshot('dataset');
  });

  it('finds an article, shows its text as text with its names marked, and corrects its label', async () => {
    const [{ id, name }] = await seasons.sluice.sql(
      'SELECT article_id AS id, text AS name FROM article_entities ORDER BY 1 LIMIT 1',
    );
    await open('Articles');
    await card('Topics by outlet').getByRole('img').first().waitFor();
    await screenshot('articles');
    await seasons.sluice.sql('UPDATE articles SET title = $1, text = text || $1 WHERE id = $2', [MARKUP, id]);
    await page.getByLabel('Name mentioned').fill(name);
    await click('Search');
    await page.getByRole('link', { name: MARKUP }).click();
    await card('Text').locator('mark', { hasText: name }).first().waitFor();
    expect(await page.locator('main img, .prose b').count()).toBe(0);

    await page.getByLabel('Label').selectOption('Civic information');
    await click('Correct');
    await sees('Undo the correction');
    expect(await seasons.sluice.sql('SELECT primary_label FROM articles WHERE id = $1', [id])).toEqual([
      { primary_label: 'Civic information' },
    ]);
    await screenshot('article');

    await open('Articles');
    const [download] = await Promise.all([page.waitForEvent('download'), click('Export JSONL')]);
    expect(
      readFileSync(await download.path(), 'utf8')
        .trim()
        .split('\n'),
    ).toHaveLength(24);
  });

  it('follows a dark scheme, and fits a phone on every page', async () => {
    const background = () =>
      page
        .locator('body')
        .evaluate((body) => body.ownerDocument.defaultView.getComputedStyle(body).backgroundColor);
    await open('Overview');
    await sees('All is well.');
    await screenshot('overview');
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);

    await page.setViewportSize({ width: 375, height: 700 });
    const [{ id }] = await seasons.sluice.sql('SELECT id FROM sourcing_runs');
    for (const route of [
      '',
      'seasons',
      `seasons/${id}`,
      'datasets',
      'datasets/Mizzou',
      'articles',
      'articles/1',
      'dead-letters',
    ]) {
      await page.goto(`${services.url}/#/${route}`);
      await page.reload();
      await page.locator('.card').first().waitFor();
      await until(async () => (await page.getByLabel('Loading').count()) === 0);
      expect([route, await page.locator('html').evaluate((html) => html.scrollWidth)]).toEqual([route, 375]);
      await screenshot(`phone-${route.replace(/\/.*/, '-one')}`);
    }
  });

  it('says so when Sluice stops answering', async () => {
    await services.stop('SIGKILL');
    await sees('Sluice does not answer');
    expect(await page.getByRole('alert').first().textContent()).toContain('may be out of date');
  });
});
