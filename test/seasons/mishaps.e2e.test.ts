import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { tableChecksums } from '../support/season-truth.js';
import { until } from '../support/until.js';
import { BEST_MODE, createSeasons, RUNS, SEASON_SERVICES } from './harness.js';

describe('mishaps', () => {
  let seasons, sluice, espn;
  const warnings = async () => (await sluice.api('GET', `${RUNS}/warnings`)).body.map(({ kind }) => kind);
  const finishedGame = (year) =>
    espn.truth('FootballNcaa', year, 'Fbs').games.find(({ completed }) => completed);

  beforeAll(async () => {
    seasons = await createSeasons(BEST_MODE, { env: { ESPN_MAX_ATTEMPTS: '2', ESPN_TIMEOUT_SECONDS: '8' } });
    ({ sluice, espn } = seasons);
    await sluice.up(SEASON_SERVICES);
  });
  afterAll(() => seasons.close());

  it('start every counter at 0', async () => {
    const { body } = await sluice.api('GET', '/metrics');
    expect(body).toMatch(/^sluice_espn_requests_total\{.*outcome="blocked"\} 0$/m);
    expect(body).toMatch(/^sluice_documents_closed_total\{.*outcome="failed"\} 0$/m);
  });

  it('wait out an outage, say so, and end whole', async () => {
    espn.setFaults({ rules: [{ kind: '503', after: 30 }] });
    const id = await seasons.request();
    const away = await seasons.when(id, ({ espnOutage }) => espnOutage);
    expect(away).toMatchObject({ secondsLeft: null, espnOutage: { reason: 'ESPN answered 503.' } });
    await until(async () => (await warnings()).includes('espnAway'));
    expect((await sluice.api('POST', `${RUNS}/${id}/verify`)).body).toMatchObject({
      passed: false,
      espnLacks: 0,
    });
    await sluice.sql('UPDATE sourcing_runs SET stall_reported_at = now()');
    expect(await warnings()).toContain('runStalled');
    // Each probe follows a failed attempt, and a document has only two.
    await until(() => espn.requests.filter(({ path }) => path.endsWith('/college-football')).length > 2);
    espn.setFaults({ rules: [{ kind: 'hang', path: '/athletes/', times: 1 }] });
    await until(async () => (await warnings()).length === 0);
    expect((await seasons.status(id)).state).toBe('running');
    expect(await seasons.completed(id)).toMatchObject({ hasGaps: false, espnOutage: null });
    await seasons.expectTruth();
    expect(await warnings()).toEqual([]);
    expect(await seasons.count('dead_letters')).toBe(0);
  });

  it('leave every row to a rebuild, after a refresh that met a 404 and was cancelled', async () => {
    const before = await tableChecksums(sluice.sql);
    espn.setGaps([{ kind: 'statistics' }]);
    espn.setFaults({ rules: [{ kind: 'hang', path: '/drives' }] });
    const id = await seasons.request({ refresh: true });
    await seasons.when(id, ({ documents }) => documents.unavailable > 0);
    const { tiers } = (await sluice.api('POST', `${RUNS}/${id}/cancel`)).body;
    espn.setGaps();
    espn.setFaults();
    expect(await sluice.json(['rebuild'])).toMatchObject({ unreadable: 0 });
    expect(await tableChecksums(sluice.sql)).toEqual(before);
    expect((await seasons.status(id)).tiers).toEqual(tiers);
  });

  it('set aside the one answer that cannot be stored', async () => {
    const uri = `%/events/${finishedGame(2022).id}/%/status`;
    await sluice.sql(`ALTER TABLE documents ADD CONSTRAINT refuses_one CHECK (uri NOT LIKE '${uri}')`);
    const run = await seasons.source({ seasonYear: 2022 });
    expect(run.documents).toMatchObject({ failed: 1, pending: 0 });
    expect((await sluice.api('GET', '/api/dead-letters')).body.items).toMatchObject([
      { reason: expect.stringMatching(/could not be stored.*refuses_one/), attempts: 1 },
    ]);
    await sluice.sql('ALTER TABLE documents DROP CONSTRAINT refuses_one');
    await sluice.api('POST', `${RUNS}/${run.correlationId}/retry`);
    expect((await seasons.completed(run.correlationId)).hasGaps).toBe(false);
  });

  it("mend at a recurring record's next tick what its last one missed, though that one is stuck", async () => {
    const { id: game, home, away, playIds } = finishedGame(2021);
    const record = { sportId: 'FootballNcaa', seasonYear: 2021, cronExpression: '0 6 1 1 *' };
    const route = (await sluice.api('POST', '/api/resourceIndex', record)).headers.get('location');
    const tick = async () =>
      seasons.completed((await sluice.api('POST', `${route}/process`)).body.correlationId);
    espn.setGaps([
      { kind: 'roster', mode: 'fails', id: game },
      { kind: 'drives', id: game },
    ]);
    const first = await tick();
    expect([first.documents.failed, await seasons.count('dead_letters')]).toEqual([2, 2]);
    expect(await warnings()).toContain('tickFailed');
    expect((await sluice.api('GET', route)).body.lastTick).toMatchObject({ hasGaps: true });
    await sluice.sql(`UPDATE sourcing_runs SET state = 'running' WHERE id = $1`, [first.correlationId]);
    await until(async () => (await warnings()).includes('runStuck'));

    espn.setGaps();
    expect(await tick()).toMatchObject({ hasGaps: false, documents: { unavailable: 0 } });
    expect(await seasons.count(`plays WHERE contest_id = '${game}'`)).toBe(playIds.length);
    expect(await seasons.count(`roster_entries WHERE contest_id = '${game}'`)).toBe(
      home.rosterAthleteIds.length + away.rosterAthleteIds.length,
    );
    expect([await seasons.count('dead_letters'), await warnings()]).toEqual([0, []]);
    expect(await seasons.status(first.correlationId)).toMatchObject({
      hasGaps: true,
      documents: { failed: 2 },
    });
  });

  it('say beforehand and afterwards that a season already has a run', async () => {
    const request = { sport: 'FootballNcaa', seasonYears: [2022, 2000], detail: 'summary' };
    const { body } = await sluice.api('POST', `${RUNS}/estimate`, request);
    expect(body).toMatchObject({ detail: 'summary', existingRuns: [{ seasonYear: 2022, detail: 'full' }] });
    expect(body.requests / 2).toBeLessThan(1300);
    expect((await sluice.api('POST', `${RUNS}/bulk`, request)).body.runs).toMatchObject([
      { isNew: false },
      { isNew: true },
    ]);
  });
});
