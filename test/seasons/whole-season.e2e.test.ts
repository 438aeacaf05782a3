import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../support/cli.js';
import { MODES } from '../support/deployment.js';
import { tableChecksums } from '../support/season-truth.js';
import { until } from '../support/until.js';
import { createSeasons, ESPN, repeated, SEASON_SERVICES, tierOf } from './harness.js';

const hashOf = (path) =>
  createHash('sha256')
    .update(ESPN.replace('https', 'http') + path)
    .digest('hex');

describe.each(MODES)('a whole season, %s', (mode) => {
  const isDeployed = mode === 'deployed';
  let seasons, sluice, processes, subscriber, run, truth;

  beforeAll(async () => {
    seasons = await createSeasons(mode, { simulator: { size: 'small', maxPageSize: 5 } });
    sluice = seasons.sluice;
    processes = await Promise.all(
      isDeployed ? SEASON_SERVICES.map((name) => sluice.up(name)) : [sluice.up(SEASON_SERVICES)],
    );
    if (isDeployed) subscriber = await seasons.subscribe();
    run = await seasons.source();
    truth = seasons.espn.truth('FootballNcaa', 2023, 'Fbs');
  });
  afterAll(() => seasons.close());

  it("ends with the simulator's truth in the tables", async () => {
    await seasons.expectTruth();
    expect(truth.games.some((game) => game.seasonType === 3)).toBe(true);
    expect(await seasons.count('venues')).toBe(truth.venues.length);
    expect(await seasons.count('athletes')).toBe(truth.athleteIds.length);
  });

  it('gives a game that was called off no result', async () => {
    const calledOff = await sluice.sql(
      `SELECT home_score, winner_team_id FROM contests WHERE state = 'post' AND NOT is_completed`,
    );
    expect(calledOff.length).toBeGreaterThan(0);
    for (const game of calledOff) expect(game).toEqual({ home_score: null, winner_team_id: null });
  });

  it("fetches no URL twice, and never the season's own list of athletes or another season", () => {
    expect(repeated(seasons.asked())).toEqual([]);
    expect(
      seasons
        .asked()
        .filter((path) => /^\/seasons\/(?!2023)|^\/seasons\/2023\/athletes(\?|$)|\/-\d/.test(path)),
    ).toEqual([]);
    expect(seasons.espn.requests[0].userAgent).toMatch(/^sluice\/\d[\d.]+ \(\+https?:\/\/\S+\)$/);
  });

  it('reports each tier, in the order of their needs', () => {
    expect(run).toMatchObject({
      pacing: 'Adaptive',
      percent: 100,
      hasGaps: false,
      verification: { passed: true },
    });
    expect(run.documents).toMatchObject({ parked: 0, failed: 0, pending: 0 });
    expect(tierOf(run, 'venue')).toMatchObject({ pages: { done: 2, total: 2 }, documents: { processed: 8 } });
    expect(tierOf(run, 'teamSeason').startedUtc >= tierOf(run, 'season').completedUtc).toBe(true);
    expect(tierOf(run, 'athleteSeason').startedUtc >= tierOf(run, 'teamSeason').completedUtc).toBe(true);
  });

  it('keeps four ResourceIndex records under the names that consumers know', async () => {
    const base = 'espn.v2.sports.football.leagues.college-football';
    const records = await seasons.records(run.correlationId);
    expect(
      records.map(({ name, documentType, shape, uri, isSeasonSpecific }) => [
        name,
        documentType,
        shape,
        uri,
        isSeasonSpecific,
      ]),
    ).toEqual([
      [`${base}.seasons`, 'Season', 'Leaf', `${ESPN}/seasons/2023`, true],
      [`${base}.venues`, 'Venue', 'Index', `${ESPN}/venues`, false],
      [`${base}.seasons.teams`, 'TeamSeason', 'Index', `${ESPN}/seasons/2023/teams`, true],
      [`${base}.seasons.athletes`, 'AthleteSeason', 'Index', `${ESPN}/seasons/2023/athletes`, true],
    ]);
    expect(records[1]).toMatchObject({
      ...{
        sourceUrlHash: hashOf('/venues'),
        isRecurring: false,
        isQueued: false,
        cronExpression: null,
        isEnabled: true,
      },
      ...{ provider: 'Espn', sportId: 'FootballNcaa', seasonYear: 2023, lastPageIndex: 2, totalPageCount: 2 },
      lastCompletedUtc: expect.any(String),
    });
  });

  it('serves a stored document by the hash of either of its addresses', async () => {
    const game = truth.games.find(({ completed }) => completed);
    const side = `/events/${game.id}/competitions/${game.id}/competitors/${game.home.teamId}`;
    for (const path of [`${side}/score`, `${side}/scores/1`]) {
      expect((await sluice.api('GET', `/api/documents/${hashOf(path)}`)).body.value).toBe(game.home.score);
    }
    expect((await sluice.api('GET', `/api/documents/${hashOf('/venues')}`)).body.items).toHaveLength(8);
    expect((await sluice.api('GET', `/api/documents/${hashOf('/nothing')}`)).status).toBe(404);
  });

  it('serves seasons, teams, games and plays', async () => {
    const get = async (route) => (await sluice.api('GET', route)).body;
    const game = truth.games.find(({ completed }) => completed);
    expect((await get('/api/seasons')).items.map(({ year }) => year)).toEqual([2023]);
    expect((await get('/api/teams?seasonYear=2023&pageSize=2')).total).toBe(truth.teams.length);
    const played = truth.games.filter(({ home, away }) =>
      [home.teamId, away.teamId].includes(game.home.teamId),
    );
    expect((await get(`/api/games?teamId=${game.home.teamId}`)).total).toBe(played.length);
    expect(await get(`/api/games/${game.id}`)).toMatchObject({
      homeScore: game.home.score,
      awayScore: game.away.score,
    });
    expect((await get(`/api/games/${game.id}/plays?pageSize=1000`)).items.map(({ id }) => id)).toEqual(
      game.playIds,
    );
    expect((await sluice.api('GET', '/api/games/1/plays')).status).toBe(404);
  });

  it('logs each tier under the correlation id', () => {
    const lines = processes
      .flatMap(({ stderr }) => stderr.trim().split('\n'))
      .map((line) => JSON.parse(line));
    for (const msg of ['Processing ResourceIndex', 'Completed ResourceIndex', 'Tier completed']) {
      expect(lines.filter((line) => line.msg === msg).map((line) => line.correlationId)).toEqual(
        Array(4).fill(run.correlationId),
      );
    }
    expect(lines.filter(({ level }) => level !== 'info')).toEqual([]);
  });

  it('resumes the same run when asked again, with no request', async () => {
    const before = seasons.espn.requests.length;
    const again = await sluice.json(['source', '2023', '--wait']);
    expect(again).toMatchObject({ correlationId: run.correlationId, state: 'completed' });
    expect(seasons.asked(before)).toEqual([]);
  });

  it.runIf(isDeployed)('announces each document once, and completion last', async () => {
    await until(() => subscriber.named('season.completed').length > 0);
    const created = subscriber.named('document.created.espn.football-ncaa.');
    expect(created).toHaveLength(run.documents.processed);
    expect(
      subscriber
        .named('tier.completed')
        .map(({ body }) => body.tier)
        .sort(),
    ).toEqual(['athleteSeason', 'season', 'teamSeason', 'venue']);
    expect(subscriber.events.findLast(({ key }) => /^(document|season\.completed)/.test(key)).key).toBe(
      'season.completed.espn.football-ncaa',
    );
    expect(new Set(subscriber.events.map(({ body }) => body.correlationId))).toEqual(
      new Set([run.correlationId]),
    );

    const team = subscriber.named('document.created.espn.football-ncaa.team-season')[0];
    expect(team.properties).toMatchObject({
      messageId: team.body.messageId,
      correlationId: run.correlationId,
      deliveryMode: 2,
    });
    expect(team.body).toMatchObject({
      sport: 'FootballNcaa',
      provider: 'Espn',
      seasonYear: 2023,
      schemaVersion: 1,
    });
    expect(team.body.uri.endsWith(`/teams/${JSON.parse(team.body.documentJson).id}`)).toBe(true);
  });

  it.runIf(isDeployed)('leaves every queue empty', async () => {
    await until(async () => (await seasons.count('inbox')) === 0);
    for (const { name } of (await sluice.queues()).filter((queue) => queue.name.startsWith('sluice.'))) {
      expect([name, (await subscriber.channel.checkQueue(name)).messageCount]).toEqual([name, 0]);
    }
    expect(await seasons.count('dead_letters')).toBe(0);
  });

  it.runIf(isDeployed)('replays the documents to the example subscriber, which came late', async () => {
    const example = spawn(process.execPath, ['examples/subscriber.js'], {
      cwd: ROOT,
      env: { AMQP_URL: sluice.env.AMQP_URL },
    });
    onTestFinished(() => void example.kill());
    let [printed, said] = ['', ''];
    example.stdout.on('data', (text) => (printed += text));
    example.stderr.on('data', (text) => (said += text));
    await until(() => said + printed, { what: 'the subscriber to bind' });
    expect(await sluice.json(['replay', '2023'])).toEqual({ announced: run.documents.processed });
    await until(() => truth.games.every(({ id }) => printed.includes(`/events/${id}`)));
    expect((await seasons.status(run.correlationId)).completedUtc).toBe(run.completedUtc);
  });

  it.runIf(isDeployed)("answers another program's request from the store", async () => {
    const before = seasons.espn.requests.length;
    const ids = {
      messageId: crypto.randomUUID(),
      correlationId: crypto.randomUUID(),
      causationId: crypto.randomUUID(),
    };
    const document = {
      id: 'mine',
      uri: `${ESPN}/seasons/2023?lang=en`,
      documentType: 'Season',
      sport: 'FootballNcaa',
      provider: 'Espn',
    };
    const request = Buffer.from(JSON.stringify({ ...ids, ...document, schemaVersion: 1 }));
    subscriber.channel.publish('sluice.events', 'document.requested.espn.football-ncaa.season', request);
    const answer = await until(() =>
      subscriber.named('document.created').find(({ body }) => body.id === 'mine'),
    );
    expect(answer.body).toMatchObject({ causationId: ids.messageId, sourceUrlHash: hashOf('/seasons/2023') });
    expect(seasons.asked(before)).toEqual([]);
  });

  it('rebuilds the same tables from the stored documents, with no request', async () => {
    const [before, requests] = [await tableChecksums(sluice.sql), seasons.espn.requests.length];
    await sluice.sql(`DELETE FROM plays`);
    await sluice.sql(`UPDATE venues SET name = 'wrong'`);
    await sluice.json(['rebuild']);
    expect(await tableChecksums(sluice.sql)).toEqual(before);
    expect(seasons.asked(requests)).toEqual([]);
  });
});
