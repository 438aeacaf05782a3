import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { hasServers } from '../support/deployment.js';
import { tableChecksums } from '../support/season-truth.js';
import {
  BEST_MODE,
  ESPN,
  NO_DELAYS,
  repeated,
  RUNS,
  SEASON_SERVICES,
  startSeasons,
  tierOf,
  TINY,
} from './harness.js';

const ONLY_VENUES = { season: 600, venue: 0, teamSeason: 600, athleteSeason: 600 };
const venuesDone = (status) => tierOf(status, 'venue').state === 'completed';

describe('fetching', () => {
  it('ends with the same tables when all tiers start at once and ESPN misbehaves', async () => {
    const calm = await startSeasons(BEST_MODE);
    const kinds = ['500', 'html', 'empty', 'null', 'truncated', 'reset', 'shift'];
    const rough = await startSeasons(BEST_MODE, {
      simulator: { maxPageSize: 3, faults: { rate: 0.12, kinds } },
      env: { ESPN_MAX_ATTEMPTS: '12' },
    });
    const [, run] = await Promise.all([calm.source(), rough.source({ tierDelays: NO_DELAYS })]);
    expect(run).toMatchObject({ hasGaps: false, documents: { parked: 0 } });
    expect(new Set(rough.espn.requests.map(({ fault }) => fault).filter(Boolean)).size).toBeGreaterThan(4);
    expect(await tableChecksums(rough.sluice.sql)).toEqual(await tableChecksums(calm.sluice.sql));

    const perGame = calm.espn
      .truth('FootballNcaa', 2023, 'Fbs')
      .games.map(({ id }) => calm.asked().filter((path) => path.startsWith(`/events/${id}`)));
    expect(Math.max(...perGame.map((paths) => paths.length))).toBeLessThanOrEqual(12);
  });

  it('pages a collection again when it shifts, and loses no item', async () => {
    const faults = { rules: [{ kind: 'shift', path: '/venues[?]', after: 1, times: 1 }] };
    const seasons = await startSeasons(BEST_MODE, {
      simulator: { size: { ...TINY, venues: 11 }, maxPageSize: 4, faults },
    });
    await seasons.when(await seasons.request({ tierDelays: ONLY_VENUES }), venuesDone);
    expect(seasons.asked().filter((path) => path === '/venues')).toHaveLength(2);
    expect(await seasons.count('venues')).toBe(11);
  });

  it('resumes at its checkpoint after a kill', async () => {
    const faults = { rules: [{ kind: 'hang', path: '/venues[?]', after: 2, times: 1 }] };
    const seasons = await startSeasons('embedded', {
      simulator: { size: { ...TINY, venues: 12 }, maxPageSize: 3, faults },
    });
    const id = await seasons.request({ tierDelays: ONLY_VENUES });
    await seasons.when(id, (status) => tierOf(status, 'venue').documents.processed === 6);
    expect((await seasons.records(id))[1]).toMatchObject({
      lastPageIndex: 2,
      totalPageCount: 4,
      lastCompletedUtc: null,
    });
    await seasons.services.stop('SIGKILL');

    await seasons.sluice.up(SEASON_SERVICES);
    await seasons.when(id, venuesDone);
    expect(await seasons.count('venues')).toBe(12);
    expect(repeated(seasons.asked())).toEqual(['/venues?page=3']);
  });

  it.runIf(hasServers)('shares one pace and one pause between replicas', async () => {
    const faults = { rules: [{ kind: '403', path: '/venues/', after: 8, times: 1 }] };
    const env = { ESPN_REQUESTS_PER_SECOND: '4', ESPN_BLOCK_PAUSE_SECONDS: '2.5' };
    const seasons = await startSeasons('deployed', {
      simulator: { size: { ...TINY, venues: 20 }, faults },
      env,
    });
    await seasons.sluice.up('espn-fetcher');
    const run = await seasons.when(await seasons.request({ tierDelays: ONLY_VENUES }), venuesDone);
    expect(run.documents.failed).toBe(0);

    const times = seasons.espn.requests.map(({ time }) => new Date(time).getTime());
    // Six requests span five gaps. One is allowed for the jitter of a busy machine.
    for (let index = 5; index < times.length; index++)
      expect(times[index] - times[index - 5]).toBeGreaterThan(1000);
    const blockedAt = times[seasons.espn.requests.findIndex(({ status }) => status === 403)];
    expect(times.filter((time) => time > blockedAt + 600 && time < blockedAt + 2500)).toEqual([]);
  });

  it('gives up after bounded attempts, completes with gaps, and retries only what failed', async () => {
    const seasons = await startSeasons(BEST_MODE, { env: { ESPN_MAX_ATTEMPTS: '3' } });
    const { sluice, espn } = seasons;
    const game = espn.truth('FootballNcaa', 2023, 'Fbs').games.find(({ completed }) => completed);
    espn.setGaps([{ kind: 'roster', mode: 'fails', id: game.id }]);
    const waited = await sluice.run(['source', '2023', '--wait', '--json']);
    const run = JSON.parse(waited.stdout);
    expect([waited.code, run.state, run.hasGaps, run.documents.failed]).toEqual([1, 'completed', true, 2]);
    expect(espn.requests.filter(({ status }) => status === 500)).toHaveLength(6);

    const letters = (await sluice.api('GET', '/api/dead-letters')).body.items;
    expect(letters).toMatchObject(
      Array(2).fill({ reason: 'ESPN answered 500.', attempts: 3, correlationId: run.correlationId }),
    );
    espn.setGaps([]);
    const before = espn.requests.length;
    await sluice.api('POST', `/api/dead-letters/${letters[0].id}/replay`);
    await seasons.when(
      run.correlationId,
      ({ state, documents }) => state === 'completed' && documents.failed === 1,
    );
    expect((await sluice.api('POST', `${RUNS}/${run.correlationId}/retry`)).body.retried).toBe(1);

    expect(await seasons.completed(run.correlationId)).toMatchObject({
      hasGaps: false,
      verification: { passed: true },
    });
    expect(seasons.asked(before).filter((path) => !/\/athletes\/\d+$/.test(path))).toHaveLength(2);
    expect(await seasons.count('dead_letters')).toBe(0);
    await seasons.expectTruth();
  });

  it('fetches history once, remembers a 404, and fetches again only on refresh', async () => {
    const seasons = await startSeasons(BEST_MODE);
    const [game] = seasons.espn.truth('FootballNcaa', 2023, 'Fbs').games;
    const fetched = async (path, body) => {
      const { correlationId } = (
        await seasons.sluice.api('POST', '/api/documents/requests', { uri: ESPN + path, ...body })
      ).body;
      return seasons.completed(correlationId);
    };
    await Promise.all([1, 2, 3].flatMap(() => [fetched(`/events/${game.id}?lang=en`), fetched('/venues/1')]));
    expect(repeated(seasons.asked())).toEqual([]);
    expect(await seasons.count('contests')).toBe(1);

    const first = seasons.asked();
    expect((await fetched('/venues/1')).documents.unavailable).toBe(1);
    await fetched(`/events/${game.id}`);
    expect(seasons.asked()).toEqual(first);
    await fetched(`/events/${game.id}`, { refresh: true });
    expect(seasons.asked(first.length).sort()).toEqual(first.filter((path) => path !== '/venues/1').sort());
  });

  it('refuses another ESPN origin once it has documents', async () => {
    const seasons = await startSeasons(BEST_MODE);
    await seasons.sluice.json(['fetch', `${ESPN}/seasons/2023`, '--wait']);
    await seasons.services.stop();
    const env = { ESPN_BASE_URL: 'http://127.0.0.1:1' };
    for (const args of [
      ['source', '2022'],
      ['up', '--only', 'espn-fetcher'],
    ]) {
      expect(await seasons.sluice.run(args, { env })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(seasons.espn.url),
      });
    }
    expect(await seasons.count('sourcing_runs')).toBe(1);
  });

  it('stops a disabled tier between pages, and goes on when it is enabled', async () => {
    const seasons = await startSeasons(BEST_MODE, {
      simulator: { size: { ...TINY, venues: 300 }, maxPageSize: 20 },
      env: { ESPN_REQUESTS_PER_SECOND: '60' },
    });
    const id = await seasons.request({ tierDelays: ONLY_VENUES });
    const route = `/api/resourceIndex/${(await seasons.records(id))[1].id}`;
    await seasons.when(id, (status) => tierOf(status, 'venue').pages.done > 0);
    const { lastPageIndex } = (await seasons.sluice.api('PATCH', route, { isEnabled: false })).body;
    await seasons.when(id, (status) => tierOf(status, 'venue').documents.processed === 20 * lastPageIndex);
    await sleep(1200);
    expect([lastPageIndex < 15, await seasons.count('venues')]).toEqual([true, 20 * lastPageIndex]);
    expect((await seasons.sluice.api('POST', `${route}/process`)).status).toBe(409);

    await seasons.sluice.api('PATCH', route, { isEnabled: true });
    await seasons.when(id, venuesDone);
    expect([await seasons.count('venues'), repeated(seasons.asked())]).toEqual([300, []]);
  });
});
