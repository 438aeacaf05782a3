import { readFileSync } from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { NewsSimulator } from '../../apps/simulator/src/index.js';
import { BEST_MODE, createSeasons } from '../seasons/harness.js';
import { hasTool, toolPath } from '../support/tools.js';
import { until } from '../support/until.js';

const KEY = 'sesame';
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const linesOf = (file) => readFileSync(file, 'utf8').trim().split('\n');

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

  async function rest(method, route, body) {
    const response = await fetch(`${services.url}/api/${route}`, {
      method,
      headers: { authorization: `Bearer ${KEY}`, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
    });
    return response.json();
  }

  async function visit(route) {
    await page.goto(`${services.url}/#/${route}`);
    await page.reload();
    await page.locator('.card').first().waitFor();
    await until(async () => (await page.getByLabel('Loading').count()) === 0);
  }

  async function everyRoute() {
    const [run] = await seasons.sluice.sql(`SELECT id FROM sourcing_runs ORDER BY started_at LIMIT 1`);
    const [game] = await seasons.sluice.sql('SELECT contest_id AS id FROM win_probabilities LIMIT 1');
    const [{ host }] = await seasons.sluice.sql('SELECT host FROM sources LIMIT 1');
    return {
      overview: '',
      seasons: 'seasons',
      run: `seasons/${run.id}`,
      results: 'results?sport=FootballNcaa&seasonYear=2023',
      game: `results/${game.id}?sport=FootballNcaa`,
      datasets: 'datasets',
      dataset: 'datasets/Mizzou',
      outlet: `datasets/Mizzou/${encodeURIComponent(host)}`,
      articles: 'articles',
      article: 'articles/1',
      report: 'report?dataset=Mizzou',
      coding: 'coding?dataset=Mizzou&coder=a&size=4',
      'dead-letters': 'dead-letters',
    };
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
    page = await browser.newPage({ viewport: { width: 1280, height: 800 }, timezoneId: 'Asia/Tokyo' });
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
    await sees(/^About [\d,]+ requests/);
    await click('Start');
    await click('Pause');
    await click('Resume');
    await sees('2 failed here.', card('Verification'));
    await sees('season.completed.espn.football-ncaa', card('Messages'));
    await screenshot('run');
    await open('Overview');
    await sees('College football 2023 ended with gaps');
  });

  it('replays and discards dead letters, and repairs the rest', async () => {
    seasons.espn.setGaps([]);
    await open('Dead letters');
    await sees('ESPN answered 500.');
    await sees('ESPN answered', card('By cause'));
    expect(await page.getByRole('link', { name: 'Its run' }).count()).toBe(2);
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

  it('says that a season has a run, and shows its standings, a game and an export', async () => {
    await open('Seasons');
    await page.getByLabel('Years').fill('2023');
    await sees('Start will resume or widen that run.');
    await page.getByRole('link', { name: 'Open it' }).click();
    await page.getByRole('link', { name: 'Results and export' }).click();
    const standings = await seasons.sluice.sql('SELECT 1 FROM standings');
    await until(async () => (await card('Standings').getByRole('link').count()) === standings.length);
    const games = await seasons.sluice.sql('SELECT 1 FROM games');
    const [download] = await Promise.all([page.waitForEvent('download'), click('Export')]);
    expect(linesOf(await download.path())).toHaveLength(games.length + 1);
    await card('Games').getByRole('link', { name: /\d$/ }).first().click();
    await card('Win probability')
      .getByRole('img', { name: /^The chance that/ })
      .waitFor();
    await visit(
      (await seasons.sluice.sql('SELECT id FROM sourcing_runs')).map(({ id }) => `seasons/${id}`)[0],
    );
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
    await card('Recurring records').locator('summary').click();
    await page.getByLabel('New schedule').fill('5 0 29 2 *');
    await click('Reschedule');
    await sees('5 0 29 2 *', card('Recurring records'));
    await screenshot('seasons');
  });

  it('uploads a source list, sets its pace and runs it', async () => {
    await open('Datasets');
    await page.getByLabel('Dataset name').fill('Mizzou');
    await page
      .getByLabel('List of outlets:')
      .setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(news.sourceList()) });
    await click('Upload');
    await sees('gained 4 outlets');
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

  it('saves only what was edited, and an emptied limit as none', async () => {
    await rest('PATCH', 'datasets/Mizzou', { daysBack: 30 });
    await visit('datasets/Mizzou');
    await rest('PATCH', 'datasets/Mizzou', { batchSize: 17 });
    await page.getByLabel('Days back').fill('');
    await click('Save');
    await sees('Saved.');
    expect(await rest('GET', 'datasets/Mizzou')).toMatchObject({ batchSize: 17, daysBack: null });
  });

  it("previews an outlet's recipe, edits and pauses it, and estimates a backfill", async () => {
    await visit((await everyRoute()).outlet);
    await card('Stories by day').getByRole('link').first().waitFor();
    await page.getByLabel('Body selector').fill('.nowhere');
    await click('Preview');
    await sees('No match for', card('Recipe'));
    await card('Details').getByLabel('Name').fill('The Renamed Gazette');
    await click('Save', card('Details'));
    await page.getByRole('heading', { name: 'The Renamed Gazette' }).waitFor();
    await click('Pause');
    await sees('Paused', card('State'));
    await click('Resume');
    await card('Backfill').getByRole('combobox').selectOption('wayback');
    await page.getByLabel('First day').fill('2024-01-01');
    await page.getByLabel('Last day').fill('2024-01-31');
    await click('Estimate');
    await sees(/^About [\d,]+ requests/);
    await screenshot('outlet');
  });

  it('keeps filters in the address, counts the results, and exports what is typed', async () => {
    await visit('articles');
    await sees('24 articles');
    await page.getByLabel('Outlet', { exact: true }).fill('renamed');
    const [download] = await Promise.all([page.waitForEvent('download'), click('Export JSONL')]);
    expect(linesOf(await download.path())).toHaveLength(6);
    await sees('6 articles');
    await card('Results').getByRole('link').first().click();
    await page.getByRole('main').getByRole('link', { name: 'Articles' }).first().click();
    expect(await page.getByLabel('Outlet', { exact: true }).inputValue()).toBe('renamed');

    await page.route(
      '**/articles/export*',
      (route) => route.fulfill({ status: 500, json: { detail: 'It broke.' } }),
      { times: 1 },
    );
    await click('Export CSV');
    await sees('It broke.');
  });

  it("filters by the day that the list shows, which is the outlet's", async () => {
    await seasons.sluice.sql(`UPDATE sources SET time_zone = 'America/Chicago'`);
    await seasons.sluice.sql(
      `UPDATE articles SET published_at = '2020-03-02T03:00Z', published_on = '2020-03-01' WHERE id = 2`,
    );
    await visit('articles?from=2020-03-01&to=2020-03-01');
    await sees('1 article');
    await sees('Mar 1, 2020', card('Results'));
    await visit('articles?from=2020-03-02&to=2020-03-02');
    await sees('No article matches');
  });

  it('charts empty days and the other outlets, and counts only finished articles as analysed', async () => {
    await seasons.sluice.sql(
      `UPDATE articles SET published_at = '2020-03-04T18:00Z', published_on = '2020-03-04' WHERE id = 3`,
    );
    await visit('articles?from=2020-03-01&to=2020-03-31');
    await card('Topics by outlet').getByTitle('2020-03-03: 0').first().waitFor({ state: 'attached' });
    const { items } = await rest('GET', 'articles/topics?outlets=1&others=true');
    const others = items.filter(({ source }) => source === '');
    expect(others.reduce((sum, { articles }) => sum + articles, 0)).toBe(18);

    await seasons.sluice.sql('UPDATE articles SET analyzed_at = NULL WHERE id = 3');
    expect((await rest('GET', 'datasets/Mizzou')).funnel).toMatchObject({ cleaned: 24, analyzed: 23 });
  });

  it("opens a bar's articles from the report, and codes a sample by keyboard", async () => {
    await visit('report?dataset=Mizzou&by=outlet');
    await page.getByRole('link', { name: 'The Renamed Gazette: 6 stories' }).click();
    await sees('6 articles');

    await visit('coding?dataset=Mizzou&coder=a&size=2');
    await sees('Article 1 of');
    for (const key of '111') await page.keyboard.press(key);
    await sees('Article 2 of');
    await click('Compare with the model');
    await sees('The model agrees');
  });

  it('finds an article, shows its text as text with its names marked, and corrects its label', async () => {
    const [{ id, name }] = await seasons.sluice.sql(
      'SELECT article_id AS id, text AS name FROM article_entities ORDER BY 1 LIMIT 1',
    );
    await open('Articles');
    await card('Topics by outlet').getByRole('group').first().waitFor();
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
  });

  it('follows a dark scheme, and on every page passes axe and fits a phone', async () => {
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
    const findings = [];
    for (const [name, route] of Object.entries(await everyRoute())) {
      await visit(route);
      const width = await page.locator('html').evaluate((html) => html.scrollWidth);
      if (width > 375) findings.push(`${name} is ${width} wide`);
      await page.evaluate(axe.source);
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
        for (const { id, impact, nodes } of violations)
          if (['serious', 'critical'].includes(impact))
            findings.push(`${name}, ${colorScheme}: ${id} at ${nodes[0].html}`);
      }
      await screenshot(`phone-${name}`);
    }
    expect(findings).toEqual([]);
  });

  it('warns while ESPN is silent, in the metrics too, and stops when the run is cancelled', async () => {
    seasons.espn.setFaults({ rules: [{ kind: 'hang' }] });
    await visit('seasons');
    await page.getByLabel('Years').fill('2022');
    await click('Start');
    await card('Timeline').waitFor();
    const run = page.url().split('#/')[1];
    await open('Overview');
    await sees(/nothing from ESPN|ESPN has not answered/);
    const { body } = await fetch(`${services.url}/metrics`, { headers: { authorization: `Bearer ${KEY}` } });
    expect(await new Response(body).text()).toMatch(
      /^sluice_warnings\{.*kind="(runStalled|espnAway)".*\} 1$/m,
    );

    await visit(run);
    await click('Cancel run');
    await click('Cancel run', page.getByRole('dialog'));
    await sees('This run was cancelled.');
    await open('Overview');
    await sees('All is well.');
  });

  it('says so when Sluice stops answering', async () => {
    await services.stop('SIGKILL');
    await sees('Sluice does not answer');
    expect(await page.getByRole('alert').first().textContent()).toContain('may be out of date');
    expect(await page.getByText('All is well.').count()).toBe(0);
  });
});
