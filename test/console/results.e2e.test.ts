import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { BEST_MODE, createSeasons, RUNS, SEASON_SERVICES, TINY } from '../seasons/harness.js';
import { hasTool } from '../support/tools.js';
import { until } from '../support/until.js';
import { click, page, screenshot, sees, useBrowser, visit } from './browser.js';

describe.runIf(hasTool('chromium'))("the console's results", () => {
  let seasons, espn;
  const card = (name) => page.getByRole('region', { name });
  const summaries = (seasonYear, sport = 'FootballNcaa') =>
    seasons.source({ sport, seasonYear, detail: 'summary' });

  beforeAll(async () => {
    seasons = await createSeasons(BEST_MODE, {
      simulator: { size: { ...TINY, teams: 6, games: 14 } },
      env: { ESPN_MAX_ATTEMPTS: '1' },
    });
    ({ espn } = seasons);
    await seasons.sluice.up(SEASON_SERVICES);
  });
  useBrowser(() => seasons.sluice.url);
  afterEach(() => {
    espn.setFaults();
    espn.setGaps();
    espn.setNow();
  });
  afterAll(() => seasons.close());

  it('shows games by day and teams by name, with rounds, leaders, ratings and partial records', async () => {
    await summaries(2023);
    await visit('results?sport=FootballNcaa&seasonYear=2023');
    const { games } = espn.truth('FootballNcaa', 2023, 'Fbs');
    const links = await card('Games')
      .getByRole('link')
      .evaluateAll((all) => all.map(({ hash }) => /\d+/.exec(hash)[0]));
    expect(links).toEqual(
      games.toSorted((a, b) => a.date.localeCompare(b.date) || a.id - b.id).map(({ id }) => id),
    );
    const names = (await card('Games').getByLabel('Team').locator('option').allTextContents()).slice(1);
    expect(names).toEqual(names.toSorted());
    expect(
      await card('Games')
        .getByRole('row', { name: / Bowl$/ })
        .first()
        .textContent(),
    ).toMatch(/ vs /);
    for (const state of ['Postponed', 'Cancelled']) await sees(state, card('Games'));
    await sees('Partial record', card('Standings'));
    await sees('Passing yards', card('Leaders'));
    expect(await card('Ratings').getByRole('row').count()).toBe(1 + 6);
    await screenshot('results');
    await page.evaluate(axe.source);
    expect(
      await page.evaluate(async () => (await globalThis.axe.run()).violations.map(({ id }) => id)),
    ).toEqual([]);

    const team = card('Standings').getByRole('link').last();
    const name = await team.textContent();
    await team.click();
    const heading = page.getByRole('heading', { name: `Games of ${name}` });
    await until(async () => (await heading.boundingBox()).y >= 0);
  });

  it('tells a game in progress from a final and from a future one', async () => {
    const [, game] = espn
      .truth('HockeyNhl', 2022, 'All')
      .games.filter(({ completed }) => completed)
      .toSorted((a, b) => a.date.localeCompare(b.date));
    espn.setNow(new Date(Date.parse(game.date) + 60_000));
    await summaries(2022, 'HockeyNhl');
    await visit('results?sport=HockeyNhl&seasonYear=2022');
    await sees(
      'In progress',
      card('Games')
        .getByRole('row')
        .filter({ has: page.locator(`a[href*="${game.id}"]`) }),
    );
    await sees('Scheduled', card('Games'));
    await sees('Points', card('Standings'));
    await screenshot('results-hockey');
  });

  it('says whose gap it is, and repairs its own', async () => {
    const [failed, bare] = espn.truth('FootballNcaa', 2021, 'Fbs').games.filter(({ completed }) => completed);
    espn.setGaps([
      { kind: 'summary', mode: 'fails', id: failed.id },
      { kind: 'drives', id: bare.id },
    ]);
    await summaries(2021);
    await visit('results?sport=FootballNcaa&seasonYear=2021');
    await sees(/partial\. Sluice failed to fetch 1 document/);
    await visit(`results/${bare.id}`);
    await sees('ESPN has no win probability');
    await sees(`ESPN has no plays for game ${bare.id}.`);
    await visit(`results/${failed.id}`);
    await sees("Sluice failed to fetch this game's summary");
    await screenshot('game-failed');
    expect(await page.getByText('ESPN has no').count()).toBe(0);
    espn.setGaps();
    await click('Repair');
    await page.getByRole('img', { name: /^The chance that/ }).waitFor();
  });

  it('finds no failure in a healthy run that has not ended', async () => {
    await visit(
      `seasons/${await seasons.request({ seasonYear: 2019, detail: 'summary', tierDelays: { teamSeason: 600 } })}`,
    );
    await click('Verify now');
    await sees('Nothing has failed so far.', card('Verification'));
    expect(await page.getByRole('button', { name: 'Repair' }).count()).toBe(0);
  });

  it("adds a recurring record with its league's detail, and shows a paused tick as paused", async () => {
    await visit('seasons');
    await page.getByLabel('League to keep fresh').selectOption('HockeyNhl');
    await until(async () => (await page.getByLabel('Detail to keep').locator('option').count()) === 1);
    await page.getByLabel('Cron').fill('0 0 29 2 *');
    await click('Add');
    espn.setFaults({ rules: [{ kind: 'hang', path: '/nhl/scoreboard', times: 1 }] });
    await click('Process now');
    await sees('Running', card('Recurring records'));
    const [record] = (await seasons.sluice.api('GET', '/api/resourceIndex?isRecurring=true')).body.items;
    expect(record).toMatchObject({ sportId: 'HockeyNhl', detail: 'summary' });
    await seasons.sluice.api('POST', `${RUNS}/${record.correlationId}/pause`);
    await sees('Paused', card('Recurring records'));
    expect((await seasons.sluice.api('POST', `/api/resourceIndex/${record.id}/process`)).status).toBe(409);
    await screenshot('recurring');
    await click('Resume');
    await sees('Running', card('Recurring records'));
  });
});
