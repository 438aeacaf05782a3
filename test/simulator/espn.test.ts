import { existsSync, readFileSync } from 'node:fs';
import { afterEach, describe, expect, it } from 'vitest';
import { startEspnSimulator } from '../../apps/simulator/src/index.js';

const NCAA = '/v2/sports/football/leagues/college-football';
const ROOTS = {
  FootballNcaa: NCAA,
  FootballNfl: '/v2/sports/football/leagues/nfl',
  BasketballNba: '/v2/sports/basketball/leagues/nba',
  BaseballMlb: '/v2/sports/baseball/leagues/mlb',
};
const REAL_DOCUMENTS = '../shared/espn/documents';

let espn;
afterEach(() => espn?.close());

const request = (link, query = '?limit=1000', init = {}) =>
  fetch(espn.url + new URL(link.$ref ?? link, espn.url).pathname + query, init);
const status = async (link) => (await request(link)).status;
const get = async (link, query?) => (await request(link, query)).json();
const ids = (page) => page.items.map((item) => new URL(item.$ref).pathname.split('/').at(-1));
const competition = (id) => `${NCAA}/events/${id}/competitions/${id}`;

describe('the documents', () => {
  it.each(Object.entries(ROOTS))('of %s add up to the truth', async (sport, root) => {
    espn = await startEspnSimulator();
    const truth = espn.truth(sport, 2023);
    const listing = sport === 'FootballNcaa' ? 'types/2/groups/80/teams' : 'teams';
    const teams = await get(`${root}/seasons/2023/${listing}`);
    expect(ids(teams)).toEqual(truth.teams.filter((team) => team.inScope).map((team) => team.id));

    const gameIds = new Set();
    for (const team of teams.items) ids(await get((await get(team)).events)).forEach((id) => gameIds.add(id));
    expect([...gameIds].sort()).toEqual(truth.games.map((game) => game.id));
    expect(gameIds.size).toBe(16);

    for (const game of truth.games) {
      const [played] = (await get(`${root}/events/${game.id}`)).competitions;
      expect((await get(played.status)).type).toMatchObject({ name: game.status, completed: game.completed });
      expect(played.venue?.id ?? null).toBe(game.venueId);
      if (!game.completed) continue;
      expect(ids(await get(played.details))).toEqual(game.playIds);
      expect(played.drives ? ids(await get(played.drives)) : []).toEqual(game.driveIds);
      for (const side of played.competitors) {
        const wanted = game[side.homeAway];
        const periods = (await get(side.linescores)).items.map((item) => item.value);
        const roster = (await get(side.roster)).entries.filter((entry) => entry.playerId > 0);
        const { categories } = (await get(side.statistics)).splits;
        expect((await get(side.score)).value).toBe(wanted.score);
        expect(periods).toEqual(wanted.lineScores);
        expect(periods.reduce((a, b) => a + b)).toBe(wanted.score);
        expect(roster.map((entry) => String(entry.playerId))).toEqual(wanted.rosterAthleteIds);
        expect(categories.flatMap((category) => category.stats)).toHaveLength(wanted.statisticCount);
      }
    }
  });

  it('have the sizes asked for, and share venues but no games between years', async () => {
    espn = await startEspnSimulator({ size: 'full' });
    const [truth, next] = [espn.truth('FootballNcaa', 2023), espn.truth('FootballNcaa', 2024)];
    expect(truth.teams.filter((team) => team.inScope && !team.isAllStar)).toHaveLength(130);
    expect(truth.games).toHaveLength(900);
    expect(truth.teamRosterAthleteIds).toHaveLength(13_000);
    expect((await get(`${NCAA}/venues`)).count).toBe(300);
    expect(next.venues).toEqual(truth.venues);
    expect(new Set([...truth.games, ...next.games].map((game) => game.id)).size).toBe(1800);
  });

  it("set ESPN's traps", async () => {
    espn = await startEspnSimulator({ maxPageSize: 50 });
    const truth = espn.truth('FootballNcaa', 2023);
    const everyone = await get(`${NCAA}/seasons/2023/athletes`);
    expect(everyone.pageSize).toBe(50);
    expect(truth.athleteIds).not.toContain((await get(everyone.items[0])).id);
    expect(ids(await get(`${NCAA}/seasons/1999/athletes`))).toEqual(ids(everyone));
    expect(truth.athleteIds.length).toBeGreaterThan(truth.teamRosterAthleteIds.length);

    const roster = (year) => get(`${ROOTS.FootballNfl}/seasons/${year}/teams/${truth.teams[0].id}/athletes`);
    expect(ids(await roster(2010))).toEqual(ids(await roster(2015)));
    expect((await get(`${NCAA}/franchises/${truth.teams[0].id}`)).team.$ref).not.toContain('/2023/');
    expect(JSON.stringify(await get(`${NCAA}/venues`))).toContain('espn.pvt');

    const [{ id, home, playIds }] = truth.games;
    expect((await get(`${competition(id)}/competitors/${home.teamId}/score`)).$ref).toContain('/scores/1?');
    expect(new Set(playIds.map((playId) => playId.length))).toEqual(new Set([18, 19]));
    expect(new Set(playIds.map(Number)).size).toBeLessThan(playIds.length);
    expect(new Set(truth.games.map((game) => game.status)).size).toBe(3);
    expect(truth.games.map((game) => game.away.teamId)).toContain('-2');
    expect(truth.venues.some((venue) => !venue.isListed)).toBe(true);
    expect(await get(`${competition(id)}/odds`)).toMatchObject({ count: 0, pageIndex: 0, pageCount: 0 });
    expect(await get(`${competition(id)}/leaders`)).toEqual({
      error: { message: 'no instance found', code: 404 },
    });
  });

  it('follow the simulated present', async () => {
    espn = await startEspnSimulator({ now: '2023-08-01' });
    const before = espn.truth('FootballNcaa', 2023).games;
    expect(new Set(before.map((game) => `${game.seasonType} ${game.status}`))).toEqual(
      new Set(['2 STATUS_SCHEDULED']),
    );
    espn.setNow('2024-03-01');
    const bowl = espn.truth('FootballNcaa', 2023).games.find((game) => game.seasonType === 3);
    expect((await get(`${competition(bowl.id)}/status`)).type.completed).toBe(true);
    espn.setNow('2023-10-01');
    expect(await status(`${NCAA}/events/${bowl.id}`)).toBe(404);
  });
});

describe('faults and gaps', () => {
  it('spoil the requests that a rule names, and are logged', async () => {
    espn = await startEspnSimulator({
      faults: { rules: [{ kind: '500', path: '/venues', after: 1, times: 2 }] },
    });
    for (const path of ['venues', 'venues', 'seasons/2023', 'venues', 'venues'])
      await request(`${NCAA}/${path}`);
    expect(espn.requests.map((entry) => entry.status)).toEqual([200, 500, 200, 500, 200]);
  });

  it.each(['reset', 'truncated', 'html', 'empty', 'challenge', 'hang', 'endless'])(
    '%s gives no JSON',
    async (kind) => {
      espn = await startEspnSimulator({ faults: { rules: [{ kind }] } });
      const signal = AbortSignal.timeout(200);
      await expect(request(`${NCAA}/venues`, '', { signal }).then((reply) => reply.json())).rejects.toThrow();
    },
  );

  it('shift a collection after its first page', async () => {
    espn = await startEspnSimulator({ faults: { rules: [{ kind: 'shift', times: 1 }] } });
    const all = ids(await get(`${NCAA}/venues`, '?page=1'));
    const shifted = await get(`${NCAA}/venues`, '?limit=3&page=2');
    expect([shifted.count, ids(shifted)]).toEqual([7, all.slice(4, 7)]);
    expect(ids(await get(`${NCAA}/venues`, '?limit=3&page=2'))).toEqual(all.slice(3, 6));
  });

  it('throttle with a 403 that has no Retry-After', async () => {
    espn = await startEspnSimulator({ faults: { requestsPerSecond: 0.01 } });
    expect(await status(`${NCAA}/venues`)).toBe(200);
    const refusal = await request(`${NCAA}/venues`);
    expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([403, null]);
  });

  it('are set and lifted through the control API', async () => {
    espn = await startEspnSimulator();
    const put = (name, body) =>
      request(`/_simulator/${name}`, '', { method: 'PUT', body: JSON.stringify(body) });
    const [{ id }] = (await get('/_simulator/truth', '?year=2023')).games;
    await put('gaps', [{ kind: 'drives', mode: 'fails', id }]);
    expect(await status(`${competition(id)}/drives`)).toBe(500);
    await put('gaps', [{ kind: 'drives', mode: 'unlinked' }]);
    expect(await get(competition(id))).not.toHaveProperty('drives');
    await put('gaps', []);
    expect(await status(`${competition(id)}/drives`)).toBe(200);
    expect((await (await put('faults', { rte: 1 })).json()).error.message).toContain('no key "rte"');
    expect(await get('/_simulator/requests')).toHaveLength(3);
  });
});

describe.skipIf(!existsSync(REAL_DOCUMENTS))(`real documents from ${REAL_DOCUMENTS}`, () => {
  it('are served at their paths, and their dead links answer 404', async () => {
    espn = await startEspnSimulator({ documentsDirectory: REAL_DOCUMENTS });
    const manifest = JSON.parse(readFileSync(`${REAL_DOCUMENTS}/manifest.json`, 'utf8'));
    for (const { file, path } of manifest.filter((entry) => entry.path)) {
      const body = Buffer.from(await (await fetch(espn.url + path)).arrayBuffer());
      expect(body.equals(readFileSync(`${REAL_DOCUMENTS}/${file}`)), file).toBe(true);
    }
    const [lsu, usc] = (await get(competition('401628334'))).competitors;
    expect((await get(lsu.score)).value).toBe(20);
    expect(await status(usc.team)).toBe(404);
  });
});
