import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { createSeasons, RUNS } from './harness.js';

let seasons, sluice, espn;

beforeAll(async () => {
  seasons = await createSeasons('in-process', { env: { ESPN_BLOCK_PAUSE_SECONDS: '0.1' } });
  ({ sluice, espn } = seasons);
});
afterEach(() => {
  espn.setGaps();
  espn.setFaults();
});
afterAll(() => seasons.close());

const summaries = (sport, seasonYear, more) =>
  seasons.source({ sport, seasonYear, detail: 'summary', ...more });

async function expectEveryResult(sport, year, scope = 'All') {
  const played = espn.truth(sport, year, scope).games.filter(({ completed }) => completed);
  const stored = await sluice.sql(
    'SELECT id, home_score FROM games WHERE sport = $1 AND season_year = $2 AND is_completed ORDER BY id',
    [sport, year],
  );
  expect(stored.map(Object.values)).toEqual(played.map(({ id, home }) => [id, home.score]));
}

it('brings a season in full from the request to the tables', async () => {
  expect(await seasons.source()).toMatchObject({
    hasGaps: false,
    verification: { passed: true, findings: [] },
  });
  await seasons.expectTruth();
});

describe("ESPN's bad days", () => {
  it.each([
    ['an empty week', 'FootballNfl', 2001, { kind: 'emptyScoreboard', id: 'week' }],
    ['an empty month', 'BaseballMlb', 2002, { kind: 'emptyScoreboard', id: 'month' }],
  ])('ask for %s again by day', async (_what, sport, year, gap) => {
    espn.setGaps([gap]);
    const before = espn.requests.length;
    expect((await summaries(sport, year)).verification).toMatchObject({ passed: true, failedHere: 0 });
    await expectEveryResult(sport, year);
    expect(seasons.asked(before)).toContainEqual(expect.stringMatching(/dates=\d{8}/));
  });

  it("take the games from the teams' schedules when no scoreboard has any, and grow to full", async () => {
    espn.setGaps([
      { kind: 'emptyScoreboard', id: 'week' },
      { kind: 'refusedScoreboard', id: 'day' },
    ]);
    expect((await summaries('FootballNcaa', 2003)).verification.passed).toBe(true);
    await expectEveryResult('FootballNcaa', 2003, 'Fbs');
    await seasons.source({ seasonYear: 2003 });
    await seasons.expectTruth('FootballNcaa', 2003);
  });

  it('verify no season whose games nothing bears out, and ask again the next time', async () => {
    espn.setGaps([{ kind: 'emptyScoreboard' }, { kind: 'schedule' }]);
    const { hasGaps, verification } = await summaries('BasketballNba', 2004);
    expect([hasGaps, verification.passed]).toEqual([true, false]);
    expect(verification.findings).toMatchObject([
      { check: 'calendar', cause: 'failedHere', detail: expect.stringContaining('gives no games') },
    ]);
    espn.setGaps();
    expect(await summaries('BasketballNba', 2004)).toMatchObject({
      hasGaps: false,
      verification: { passed: true },
    });
    await expectEveryResult('BasketballNba', 2004);
  });

  it('ask for the spring season of 2020', async () => {
    const before = espn.requests.length;
    await summaries('FootballNcaa', 2020, { scope: 'Fcs' });
    await expectEveryResult('FootballNcaa', 2020, 'Fcs');
    expect(seasons.asked(before)).toContainEqual(expect.stringContaining('seasontype=5'));
  });

  it('say that the site API refuses this client, and carry on with the core API', async () => {
    espn.setFaults({ rules: [{ kind: '403', path: '/apis/' }] });
    const run = await seasons.source({ seasonYear: 2005 });
    expect(run.verification.passed).toBe(false);
    expect(run.espnRefusal).toMatch(/site API at 127\.0\.0\.1:\d+ .*403 .*"sluice\/.*SLUICE_CONTACT_URL/);
    await seasons.expectTruth('FootballNcaa', 2005);
    expect(espn.requests.filter(({ status }) => status === 403)).toHaveLength(6);
    expect((await sluice.api('GET', `${RUNS}/warnings`)).body).toMatchObject([
      { message: `College football 2005 ended with gaps. ${run.espnRefusal}` },
    ]);
    espn.setFaults();
    expect(await seasons.source({ seasonYear: 2005 })).toMatchObject({ espnRefusal: null, hasGaps: false });
  });
});

it('finds no failure in a healthy run that has not ended', async () => {
  const id = await seasons.request({ seasonYear: 2006, tierDelays: { season: 0, teamSeason: 600 } });
  const { body } = await sluice.api('POST', `${RUNS}/${id}/verify`, { repair: true });
  expect(body).toMatchObject({ passed: false, failedHere: 0, repairing: 0, findings: [] });
  expect(body.pending).toBeGreaterThanOrEqual(3);
});
