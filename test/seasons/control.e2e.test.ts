import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MODES } from '../support/deployment.js';
import { tableChecksums } from '../support/season-truth.js';
import { BEST_MODE, ESPN, repeated, RUNS, startSeasons } from './harness.js';

describe('run control', () => {
  it('pauses and resumes a run, and starts a cancelled season anew', async () => {
    const seasons = await startSeasons(BEST_MODE, { env: { ESPN_REQUESTS_PER_SECOND: '25' } });
    const act = (id, action) => seasons.sluice.api('POST', `${RUNS}/${id}/${action}`);
    const expectSilence = async () => {
      await sleep(1000);
      const requests = seasons.espn.requests.length;
      await sleep(1000);
      expect(seasons.asked(requests)).toEqual([]);
    };
    const id = await seasons.request();
    await seasons.when(id, ({ documents }) => documents.processed > 5);
    expect((await act(id, 'pause')).body.state).toBe('paused');
    await expectSilence();

    const { documents: paused } = (await act(id, 'resume')).body;
    await seasons.when(id, ({ documents }) => documents.processed > paused.processed + 5);
    expect((await act(id, 'cancel')).body.state).toBe('cancelled');
    await expectSilence();
    expect((await act(id, 'resume')).status).toBe(409);

    const anew = await seasons.source();
    expect(anew.correlationId).not.toBe(id);
    await seasons.expectTruth();
    expect((await seasons.sluice.json(['status'])).map(({ state }) => state)).toEqual([
      'completed',
      'cancelled',
    ]);
    expect(await seasons.count('resource_index')).toBe(4);
  });

  it('extends a run to a wider scope and more tiers, fetching only what is new', async () => {
    const seasons = await startSeasons(BEST_MODE);
    const { correlationId } = await seasons.source();
    const include = ['coachSeason', 'groupSeason', 'ranking', 'playerGameStatistics'];
    const wider = await seasons.source({ scope: 'Fcs', include });
    expect(wider).toMatchObject({
      correlationId,
      scope: 'All',
      hasGaps: false,
      verification: { passed: true },
    });
    const truth = await seasons.expectTruth('FootballNcaa', 2023, 'All');
    expect(repeated(seasons.asked())).toEqual([]);

    const rows = (text) => seasons.sluice.sql(text);
    // For a past season ESPN would list today's coaches.
    expect(await seasons.count('coach_seasons')).toBe(0);
    expect(wider.verification.findings).toMatchObject([
      { cause: 'espnLacks', detail: expect.stringContaining("today's coaches") },
    ]);
    const groups = await rows(
      'SELECT id, name, is_conference AS "isConference", parent_id AS "parentId" FROM group_seasons',
    );
    expect(new Set(groups)).toEqual(new Set(truth.groups));
    const polls = await rows(`SELECT poll_id AS "pollId", week, array_agg(team_id ORDER BY rank) AS "teamIds"
      FROM rankings WHERE rank IS NOT NULL GROUP BY 1, 2`);
    expect(new Set(polls)).toEqual(new Set(truth.rankings));
    const players = truth.games.flatMap(({ home, away }) => [
      ...home.athleteIdsWithStatistics,
      ...away.athleteIdsWithStatistics,
    ]);
    expect(await seasons.count('player_game_statistics')).toBe(players.length * truth.statisticsPerAthlete);
    expect(await seasons.count('resource_index')).toBe(8);
  });

  it('sources the three other leagues through the same pipeline', async () => {
    const seasons = await startSeasons(BEST_MODE);
    const sports = ['FootballNfl', 'BasketballNba', 'BaseballMlb'];
    const runs = await Promise.all(
      sports.map((sport) => seasons.source({ sport, include: ['coachSeason', 'groupSeason'] })),
    );
    expect(runs).toMatchObject(Array(3).fill({ hasGaps: false, verification: { passed: true } }));
    for (const sport of sports) await seasons.expectTruth(sport);
    // The NFL and MLB would answer with today's people.
    expect(
      seasons.espn.requests.filter(({ path }) =>
        /nfl.*teams\/\d+\/(athletes|coaches)|mlb.*teams\/\d+\/athletes/.test(path),
      ),
    ).toEqual([]);
  });
});

describe.each(MODES)('rollback, %s', (mode) => {
  it('removes only what no other run refers to, after a dry run that changes nothing', async () => {
    const seasons = await startSeasons(mode);
    const { sluice } = seasons;
    const documents = () => sluice.sql('SELECT uri, page_index FROM documents ORDER BY 1, 2');
    await seasons.source({ seasonYear: 2024 });
    const game = seasons.espn.truth('FootballNcaa', 2023, 'Fbs').games.find(({ completed }) => completed);
    const fetched = await sluice.api('POST', '/api/documents/requests', { uri: `${ESPN}/events/${game.id}` });
    await seasons.completed(fetched.body.correlationId);
    const without = { tables: await tableChecksums(sluice.sql), documents: await documents() };
    const { correlationId } = await seasons.source();
    const withBoth = await tableChecksums(sluice.sql);

    const dryRun = (await sluice.api('POST', `${RUNS}/${correlationId}/rollback`)).body;
    expect(dryRun).toMatchObject({ dryRun: true, rows: { contests: 5 } });
    expect(await tableChecksums(sluice.sql)).toEqual(withBoth);
    expect(await sluice.json(['rollback', '2023', '--yes'])).toEqual({ ...dryRun, dryRun: false });
    expect({ tables: await tableChecksums(sluice.sql), documents: await documents() }).toEqual(without);
    await sluice.json(['rebuild']);
    expect(await tableChecksums(sluice.sql)).toEqual(without.tables);

    expect((await seasons.source()).correlationId).not.toBe(correlationId);
    expect(await tableChecksums(sluice.sql)).toEqual(withBoth);
  });
});
