import { currentSeasonYear, LEAGUES } from '@sluice/seasons/espn';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/deployment.js';
import { tableChecksums } from '../support/season-truth.js';
import { BEST_MODE, createSeasons, repeated, RUNS, SEASON_SERVICES, startSeasons, TINY } from './harness.js';

const SITE = 'https://site.api.espn.com/apis/site/v2/sports/football/college-football';

describe('a season of summaries', () => {
  let seasons, sluice, espn, run, truth;
  const get = async (route) => (await sluice.api('GET', route)).body;
  const gamesOf = async (sport, year) =>
    (
      await sluice.sql(
        `SELECT id, status, home_score, away_score,
         ARRAY(SELECT id FROM plays p WHERE (p.sport, contest_id) = (c.sport, c.id) ORDER BY ordinal) AS plays
       FROM contests c WHERE sport = $1 AND season_year = $2 AND NOT is_placeholder ORDER BY id`,
        [sport, year],
      )
    ).map(Object.values);
  const gamesIn = ({ games }) =>
    games.map(({ id, status, home, away, playIds }) => [id, status, home.score, away.score, playIds]);

  beforeAll(async () => {
    seasons = await createSeasons(BEST_MODE, { env: { ESPN_MAX_ATTEMPTS: '1' } });
    ({ sluice, espn } = seasons);
    await sluice.up(SEASON_SERVICES);
    run = await seasons.source({ detail: 'Summary' });
    truth = espn.truth('FootballNcaa', 2023, 'Fbs');
  });
  afterAll(() => seasons.close());

  it('takes one request a game, and counts each play once', async () => {
    expect(run).toMatchObject({
      detail: 'summary',
      hasGaps: false,
      verification: { passed: true, findings: [] },
    });
    expect(await gamesOf('FootballNcaa', 2023)).toEqual(gamesIn(truth));
    expect(seasons.asked().filter((asked) => asked.startsWith('/summary'))).toHaveLength(truth.games.length);
    expect(seasons.asked().filter((asked) => /^\/(events|venues|franchises)|athletes/.test(asked))).toEqual(
      [],
    );
    const wrongDrives = `drives d JOIN plays p ON p.drive_id = d.id WHERE d.team_id <> offense_team_id`;
    expect([await seasons.count(wrongDrives), await seasons.count(`athletes WHERE id LIKE '-%'`)]).toEqual([
      0, 0,
    ]);
  });

  it('gives standings with conference names', async () => {
    const { items } = await get('/api/standings?seasonYear=2023');
    const results = truth.games
      .filter(({ completed }) => completed)
      .flatMap(({ home, away }) => [
        [home, away],
        [away, home],
      ]);
    for (const { id, groupId } of truth.teams.filter(({ inScope, isAllStar }) => inScope && !isAllStar)) {
      const own = results.filter(([side]) => side.teamId === id);
      expect(items.find(({ teamId }) => teamId === id)).toMatchObject({
        conference: truth.groups.find((group) => group.id === groupId).name,
        wins: own.filter(([side, rival]) => side.score > rival.score).length,
        losses: own.filter(([side, rival]) => side.score < rival.score).length,
      });
    }
  });

  it('reads and exports tables and views by team and week', async () => {
    const { week, home } = truth.games[0];
    const wanted = truth.games.filter(
      (game) =>
        game.week === week &&
        game.seasonType === 2 &&
        [game.home.teamId, game.away.teamId].includes(home.teamId),
    );
    const playIds = wanted.flatMap((game) => game.playIds);
    const read = await get(
      `/api/season-data/football-plays?teamId=${home.teamId}&week=${week}&seasonTypeId=2&pageSize=1000`,
    );
    expect(read.items.map(({ id }) => id)).toEqual(playIds);
    expect(read.items[0]).toMatchObject({
      offense: expect.any(String),
      down: 1,
      yardsToGoal: 40,
      epa: expect.any(Number),
    });
    expect((await get('/api/season-data/venues?week=1')).detail).toContain('does not apply to venues');
    expect((await get('/api/season-data/documents')).status).toBe(404);

    const download = await get(`/api/season-data/standings/export?teamId=${home.teamId}`);
    expect(download.trim().split('\n')).toEqual([
      expect.stringContaining('conference_wins'),
      expect.stringContaining(home.teamId),
    ]);

    const out = scratchFolder();
    const name = truth.teams.find(({ id }) => id === home.teamId).displayName.toUpperCase();
    await sluice.json([
      'export',
      'season',
      '2023',
      '--format',
      'jsonl',
      '--team',
      name,
      '--week',
      `${week}`,
      '--season-type',
      '2',
      '--out',
      out,
    ]);
    const lines = (table) =>
      readFileSync(path.join(out, `${table}.jsonl`), 'utf8')
        .trim()
        .split('\n')
        .map(JSON.parse);
    expect(lines('football_plays').map(({ id }) => id)).toEqual(playIds);
    expect(lines('standings').map(({ team_id }) => team_id)).toEqual([home.teamId]);
  });

  it('mends rows that were lost or changed, and rebuilds, from the store', async () => {
    const [whole, requests] = [await tableChecksums(sluice.sql), espn.requests.length];
    const [first, second] = truth.games.filter(({ completed }) => completed);
    await sluice.sql('DELETE FROM player_game_statistics WHERE contest_id = $1', [first.id]);
    await sluice.sql('UPDATE line_scores SET score = score + 1 WHERE contest_id = $1', [second.id]);
    const report = (await sluice.api('POST', `${RUNS}/${run.correlationId}/verify`, { repair: true })).body;
    expect(report).toMatchObject({ failedHere: 2, espnLacks: 0, repairing: 2 });
    expect((await seasons.completed(run.correlationId)).verification.passed).toBe(true);
    expect(await tableChecksums(sluice.sql)).toEqual(whole);
    await sluice.json(['rebuild']);
    expect([await tableChecksums(sluice.sql), seasons.asked(requests)]).toEqual([whole, []]);
  });

  it('grows to full detail by fetching only what is missing, into the tables of a full run', async () => {
    const direct = await startSeasons(BEST_MODE);
    const [grown] = await Promise.all([seasons.source({ detail: 'full' }), direct.source()]);
    expect(grown).toMatchObject({
      correlationId: run.correlationId,
      detail: 'full',
      verification: { findings: [] },
    });
    expect(seasons.asked().sort()).toEqual(direct.asked().sort());
    expect(await tableChecksums(sluice.sql)).toEqual(await tableChecksums(direct.sluice.sql));
    expect((await seasons.source({ detail: 'summary' })).detail).toBe('full');
  });

  it("keeps a summary's rows when the run that replaced them is rolled back", async () => {
    const { id, playIds } = truth.games[0];
    const fetched = await sluice.api('POST', '/api/documents/requests', {
      uri: `${SITE}/summary?lang=en&event=${id}`,
    });
    await seasons.completed(fetched.body.correlationId);
    await sluice.api('POST', `${RUNS}/${run.correlationId}/rollback`, { dryRun: false });
    expect(await seasons.count('plays')).toBe(playIds.length);
  });

  it.each(['FootballNfl', 'BasketballNba', 'BaseballMlb'])('serves %s', async (sport) => {
    const { verification } = await seasons.source({ sport, detail: 'summary' });
    const expected = espn.truth(sport, 2023, 'All');
    // A cancelled game is on no day's scoreboard.
    const games = expected.games.filter(
      ({ status }) => sport === 'FootballNfl' || status !== 'STATUS_CANCELED',
    );
    expect([verification.findings, await gamesOf(sport, 2023)]).toEqual([[], gamesIn({ games })]);
    expect(
      await seasons.count(`standings WHERE sport = '${sport}' AND conference IS NOT NULL`),
    ).toBeGreaterThan(1);
    expect(await seasons.count(`football_plays WHERE sport = '${sport}' AND epa IS NULL`)).toBe(0);
  });

  it("lists ESPN's gaps game by game, and keeps the result of a game with no summary", async () => {
    const [cut, bare, lost] = espn
      .truth('FootballNcaa', 2020, 'Fbs')
      .games.filter(({ completed }) => completed);
    espn.setGaps([
      { kind: 'lastPlays', id: cut.id },
      { kind: 'drives', id: bare.id },
      { kind: 'summary', id: lost.id },
    ]);
    const { verification } = await seasons.source({ seasonYear: 2020, detail: 'summary' });
    espn.setGaps();
    expect(verification).toMatchObject({ passed: true, failedHere: 0 });
    expect(new Set(verification.findings.map(({ contestId }) => contestId))).toEqual(
      new Set([cut.id, bare.id, lost.id]),
    );
    const gaps = await sluice.sql(
      `SELECT contest_id, code FROM game_gaps WHERE season_year = 2020 AND code LIKE '%plays%' ORDER BY 1, 2`,
    );
    expect(gaps.map(Object.values)).toEqual([
      [cut.id, 'plays_disagree'],
      [cut.id, 'plays_end_early'],
      [bare.id, 'no_plays'],
      [lost.id, 'no_plays'],
    ]);
    expect(await get(`/api/games/${lost.id}`)).toMatchObject({
      isPlaceholder: true,
      homeScore: lost.home.score,
    });
  });

  it("stores the current season's coaches with their teams", async () => {
    const seasonYear = currentSeasonYear(LEAGUES.FootballNcaa, new Date());
    espn.setNow(`${seasonYear}-10-01`);
    await seasons.source({ seasonYear, detail: 'summary', include: ['coachSeason'] });
    const { coaches } = espn.truth('FootballNcaa', seasonYear, 'Fbs');
    espn.setNow();
    expect(coaches).toHaveLength(TINY.teams);
    expect(
      await sluice.sql('SELECT coach_id AS id, team_id AS "teamId" FROM coach_seasons ORDER BY 1'),
    ).toEqual(coaches);
  });

  it('reads a month that ESPN refuses by day, with no finding', async () => {
    espn.setGaps([{ kind: 'refusedScoreboard', id: 'month' }]);
    const { verification } = await seasons.source({
      sport: 'BaseballMlb',
      seasonYear: 2018,
      detail: 'summary',
    });
    espn.setGaps();
    const games = espn
      .truth('BaseballMlb', 2018, 'All')
      .games.filter(({ status }) => status !== 'STATUS_CANCELED');
    expect([verification.findings, await gamesOf('BaseballMlb', 2018)]).toEqual([[], gamesIn({ games })]);
  });

  it('carries on in full, and says so in summary, where the origin has no site API', async () => {
    espn.setGaps([{ kind: 'scoreboard' }, { kind: 'summary' }]);
    const brief = await seasons.source({ seasonYear: 2019, detail: 'summary' });
    expect(brief.verification).toMatchObject({ passed: false });
    expect(brief.verification.findings[0].detail).toContain('gives no games');
    expect(await seasons.source({ seasonYear: 2019 })).toMatchObject({
      hasGaps: false,
      verification: { passed: true },
    });
    espn.setGaps();
    await seasons.expectTruth('FootballNcaa', 2019);
  });
});

it('reads by day a week that ESPN cuts to 25 games', async () => {
  const seasons = await startSeasons(BEST_MODE, {
    simulator: { size: { ...TINY, teams: 40, games: 36 }, gaps: [{ kind: 'cutScoreboard' }] },
  });
  expect((await seasons.source({ sport: 'FootballNfl', detail: 'summary' })).verification.passed).toBe(true);
  const { games } = seasons.espn.truth('FootballNfl', 2023, 'All');
  expect(await seasons.count('games WHERE is_completed')).toBe(
    games.filter(({ completed }) => completed).length,
  );
  expect(seasons.asked()).toContainEqual(expect.stringMatching(/dates=\d{8}/));
});

it('says that a core API which has never answered refuses this client', async () => {
  const seasons = await startSeasons(BEST_MODE, {
    simulator: { faults: { rules: [{ kind: '403' }] } },
    env: { ESPN_BLOCK_PAUSE_SECONDS: '0.2' },
  });
  const { code, stderr } = await seasons.sluice.run(['source', '2023', '--detail', 'summary', '--wait']);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/refuses this client.*SLUICE_CONTACT_URL/)]);
});

it('reads the summaries before the rest of a full season', async () => {
  const seasons = await startSeasons(BEST_MODE, {
    simulator: { size: { ...TINY, venues: 400 } },
    env: { ESPN_REQUESTS_PER_SECOND: '10' },
  });
  await seasons.when(
    await seasons.request(),
    () => seasons.asked().filter((asked) => asked.startsWith('/summary')).length === TINY.games,
  );
  expect(seasons.asked().filter((asked) => asked.startsWith('/venues/')).length).toBeLessThan(240);
  expect(repeated(seasons.asked())).toEqual([]);
});
