import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { tableChecksums } from '../support/season-truth.js';
import { BEST_MODE, createSeasons, RUNS, SEASON_SERVICES } from './harness.js';

describe('verification', () => {
  let seasons;
  let nextYear = 1990;
  const verify = async (id, body) => (await seasons.sluice.api('POST', `${RUNS}/${id}/verify`, body)).body;
  const kindsOf = ({ findings }) => [...new Set(findings.map(({ check, cause }) => `${check} ${cause}`))];

  /** Sources a season of its own with one gap in it. */
  async function sourceWithGap(kind, mode) {
    const seasonYear = nextYear++;
    const truth = seasons.espn.truth('FootballNcaa', seasonYear, 'Fbs');
    const game = truth.games.find(({ completed, seasonType }) => completed && seasonType === 2);
    const id = {
      team: game.home.teamId,
      schedule: game.home.teamId,
      athlete: truth.teamRosterAthleteIds[0],
      bowls: undefined,
    };
    seasons.espn.setGaps([{ kind, mode, id: kind in id ? id[kind] : game.id }]);
    return seasons.source({ seasonYear });
  }

  beforeAll(async () => {
    seasons = await createSeasons(BEST_MODE, { env: { ESPN_MAX_ATTEMPTS: '1' } });
    await seasons.sluice.up(SEASON_SERVICES);
  });
  afterAll(() => seasons.close());

  const GAPS = Object.entries({
    team: 'counts',
    athlete: 'counts',
    schedule: 'schedules',
    event: 'schedules',
    bowls: 'postseason',
    lineScores: 'lineScores',
    statistics: 'statistics',
    roster: 'rosters',
    drives: 'plays',
  });

  it.each(GAPS)('finds a %s that failed here, and repairs it', async (kind, check) => {
    const run = await sourceWithGap(kind, 'fails');
    expect([run.hasGaps, run.verification.passed]).toEqual([true, false]);
    expect(kindsOf(run.verification)).toContain(`${check} failedHere`);

    const fetched = new Set(
      seasons.espn.requests.filter(({ status }) => status !== 500).map(({ path }) => path),
    );
    const before = seasons.espn.requests.length;
    seasons.espn.setGaps([]);
    expect((await verify(run.correlationId, { repair: true })).repairing).toBeGreaterThan(0);
    expect(await seasons.completed(run.correlationId)).toMatchObject({
      hasGaps: false,
      verification: { passed: true },
    });
    await seasons.expectTruth('FootballNcaa', run.seasonYear);
    expect(seasons.espn.requests.slice(before).filter(({ path }) => fetched.has(path))).toEqual([]);
  });

  it.each([
    ...GAPS.map(([kind, check]) => [kind, 'missing', check]),
    ['lineScoreSum', 'missing', 'lineScores'],
    ['statistics', 'unlinked', 'statistics'],
    ['drives', 'unlinked', 'plays'],
  ])('puts a %s that is %s down to ESPN, and leaves it alone', async (kind, mode, check) => {
    const run = await sourceWithGap(kind, mode);
    expect([run.hasGaps, run.verification.passed]).toEqual([false, true]);
    expect(kindsOf(run.verification)).toContain(`${check} espnLacks`);
    expect((await verify(run.correlationId, { repair: true })).repairing).toBe(0);
  });

  it('finds nothing in a whole season, and mends rows that were lost or changed from the store', async () => {
    seasons.espn.setGaps([]);
    const { sluice, espn } = seasons;
    const run = await seasons.source();
    expect(run.verification).toMatchObject({ passed: true, espnLacks: 0, findings: [] });
    const [whole, requests] = [await tableChecksums(sluice.sql), espn.requests.length];
    const [first, second] = espn
      .truth('FootballNcaa', 2023, 'Fbs')
      .games.filter(({ completed }) => completed);
    await sluice.sql('DELETE FROM contests WHERE id = $1', [first.id]);
    await sluice.sql('DELETE FROM plays WHERE id = $1', [second.playIds[0]]);
    await sluice.sql('UPDATE line_scores SET score = score + 1 WHERE contest_id = $1 AND period = 1', [
      second.id,
    ]);

    const found = await sluice.run(['verify', '2023', '--json']);
    expect(found.code).toBe(1);
    expect(kindsOf(JSON.parse(found.stdout))).toEqual(
      expect.arrayContaining(['schedules', 'plays', 'lineScores'].map((check) => `${check} failedHere`)),
    );
    expect(await sluice.json(['verify', '2023', '--repair'])).toMatchObject({ passed: true });
    expect(await tableChecksums(sluice.sql)).toEqual(whole);
    expect(seasons.asked(requests)).toEqual([]);

    await sluice.sql(
      `UPDATE documents SET body = '{"count":9,"items":[{}]}' WHERE uri LIKE '%/2023/%/80/teams'`,
    );
    expect((await verify(run.correlationId)).findings).toMatchObject([
      { cause: 'espnLacks', detail: 'ESPN counts 9 items in this listing, and gives 1.' },
    ]);
  });
});
