import { writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { DefaultTierDelays } from '@sluice/seasons/control';
import { createDeployment, scratchFolder } from '../support/deployment.js';
import { BEST_MODE, RUNS } from './harness.js';

const season = (fields) => ({
  sport: 'FootballNcaa',
  sourceDataProvider: 'Espn',
  seasonYear: 2023,
  ...fields,
});

describe('intake', () => {
  let sluice;
  const post = (body, route = RUNS) => sluice.api('POST', route, body);
  const statusOf = async ({ headers }) => (await sluice.api('GET', headers.get('location'))).body;
  const delaysOf = ({ tiers }) =>
    Object.fromEntries(tiers.map(({ tier, delayMinutes }) => [tier, delayMinutes]));

  beforeAll(async () => {
    sluice = await createDeployment(BEST_MODE, {
      HistoricalSourcing__DefaultTierDelays__FootballNfl__Espn__Venue: '7.5',
    });
    await sluice.up('provider-api');
  });
  afterAll(() => sluice.close());

  it.each([
    [season({ sport: 'Curling' }), 'sport', 'FootballNcaa, FootballNfl, BasketballNba, BasketballWnba'],
    [season({ sourceDataProvider: 'Yahoo' }), 'sourceDataProvider', 'Espn'],
    [season({ seasonYear: 1500 }), 'seasonYear', 'from 1869'],
    [season({ seasonYear: 2023.5 }), 'seasonYear', 'integer'],
    [season({ seasonYear: undefined }), 'seasonYear', 'required'],
    [season({ tierDelays: { venue: -1 } }), 'tierDelays.venue', 'from 0'],
    [season({ tierDelays: { venue: '5' } }), 'tierDelays.venue', 'number'],
    [
      season({ tierDelays: { stadium: 1 } }),
      'tierDelays.stadium',
      'season, venue, teamSeason, athleteSeason',
    ],
    [season({ tierDelays: [1] }), 'tierDelays', 'object'],
    [season({ pacing: 'Fast' }), 'pacing', 'Fixed, Adaptive'],
    [season({ include: ['odds'] }), 'include', 'coachSeason'],
    [season({ sport: 'FootballNfl', scope: 'Fbs' }), 'scope', 'All'],
    [
      season({ enableDependencyRequests: { planet: false } }),
      'enableDependencyRequests.planet',
      'teamSeason',
    ],
    [season({ colour: 'red' }), 'colour', 'seasonYear'],
    [season({ SPORT: 'FootballNfl' }), 'sport', 'twice'],
    ['{"sport": ', 'body', 'not valid JSON'],
    ['[]', 'body', 'JSON object'],
    [`{"tierDelays": ${'['.repeat(5000)}${']'.repeat(5000)}}`, 'body', 'levels deep'],
  ])('refuses case %#, naming the field, and stores nothing', async (body, field, hint) => {
    const { status, headers, body: problem } = await post(body);
    expect([status, headers.get('content-type')]).toEqual([400, 'application/problem+json; charset=utf-8']);
    expect(problem).toMatchObject({ title: 'Bad Request', status: 400, errors: [{ field }] });
    expect(problem.detail).toContain(hint);
    expect(await sluice.sql('SELECT id FROM sourcing_runs UNION ALL SELECT message_id FROM outbox')).toEqual(
      [],
    );
  });

  it('refuses a whole bulk request for one bad year, and an oversized body', async () => {
    const bulk = (fields) => post({ sport: 'FootballNcaa', ...fields }, `${RUNS}/bulk`);
    expect((await bulk({ seasonYears: [2020, 1200] })).body.detail).toContain('1200');
    expect((await bulk({ startYear: 2022, endYear: 2020 })).body.errors[0].field).toBe('endYear');
    expect((await post(season({ sport: 'x'.repeat(1_000_001) }))).status).toBe(413);
    expect(await sluice.sql('SELECT FROM sourcing_runs')).toEqual([]);
  });

  it('reads keys and values in any letter case, and fills delays from configuration', async () => {
    const answer = await post({
      SPORT: 'footballnfl',
      SeasonYear: 2001,
      TIERDELAYS: { TeamSeason: 0.5 },
      include: ['RANKING'],
    });
    const status = await statusOf(answer);
    expect(answer.body).toEqual({ correlationId: status.correlationId });
    expect(status).toMatchObject({ sport: 'FootballNfl', pacing: 'Fixed', scope: 'All' });
    expect(delaysOf(status)).toEqual({
      season: 0,
      venue: 7.5,
      teamSeason: 0.5,
      athleteSeason: 240,
      ranking: 0.5,
    });
  });

  it('makes one run of simultaneous requests, and gives every record its own ordinal', async () => {
    const years = [2010, 2010, 2010, 2010, 2011, 2011, 2012];
    const answers = await Promise.all(years.map((seasonYear) => post(season({ seasonYear }))));
    expect(new Set(answers.map(({ body }) => body.correlationId)).size).toBe(3);
    const { body } = await sluice.api('GET', '/api/resourceIndex?sport=footballncaa');
    expect(new Set(body.items.map(({ ordinal }) => ordinal)).size).toBe(12);
    const page = await sluice.api(
      'GET',
      '/api/resourceIndex?documentType=Venue&sport=FootballNcaa&pageSize=2&page=2',
    );
    expect(page.body).toMatchObject({ total: 3, items: [{ documentType: 'Venue' }] });
  });

  it('refuses pages of other origins and names while no key is set', async () => {
    expect((await sluice.api('POST', RUNS, season(), { origin: 'https://elsewhere.example' })).status).toBe(
      403,
    );
    const rebound = await new Promise((resolve) =>
      http.get(sluice.url + RUNS, { headers: { host: 'rebound.example' } }, resolve),
    );
    expect(rebound.resume().statusCode).toBe(403);
  });

  it.each([
    [['source', '20x3'], 'not a year'],
    [['source', '2024-2020'], 'rising range'],
    [['source', '2023', '--sport', 'curling'], 'BaseballMlb'],
    [['source', '2023', '--tier-delays', 'venue=-1'], 'tierDelays.venue'],
    [['fetch', 'https://example.org/events/1'], 'must be a URL under'],
    [['status', 'soon'], 'neither'],
  ])('exits with 2 for %j', async (args, hint) => {
    expect(await sluice.run(args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(hint),
    });
  });

  it('estimates without storing, and calls player statistics costly', async () => {
    const estimate = await sluice.json(
      ['source', '1990-1991', '--dry-run', '--include', 'playerGameStatistics'],
      {
        env: { ESPN_REQUESTS_PER_SECOND: '2' },
      },
    );
    expect(Math.abs(estimate.seconds - estimate.requests / 2)).toBeLessThan(1);
    expect(estimate.notes.join()).toContain('costly');
    expect(await sluice.sql('SELECT FROM sourcing_runs WHERE season_year = 1990')).toEqual([]);
  });
});

describe('the API key', () => {
  it('is needed to bind beyond loopback, and then on every data route', async ({ onTestFinished }) => {
    const sluice = await createDeployment(BEST_MODE);
    onTestFinished(sluice.close);
    const refused = await sluice.run(['up'], { env: { HOST: '0.0.0.0' } });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('SLUICE_API_KEY') });

    await sluice.up('provider-api', { env: { SLUICE_API_KEY: 'sesame' } });
    const { paths } = (await sluice.api('GET', '/api/docs-json')).body;
    const routes = Object.entries(paths).filter(([route]) => route.startsWith('/api'));
    expect(routes.length).toBeGreaterThan(20);
    for (const [route, methods] of routes) {
      for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
        const { status } = await sluice.api(method, route.toUpperCase(), undefined, {
          authorization: 'Bearer wrong',
        });
        expect([method, route, status]).toEqual([method, route, 401]);
      }
    }
    expect((await sluice.api('GET', RUNS, undefined, { authorization: 'Bearer sesame' })).status).toBe(200);
  });
});

describe('the configuration file', () => {
  const nested = { HistoricalSourcing: { DefaultTierDelays: { FootballNcaa: { Espn: { Venue: 2 } } } } };
  const delaysFrom = (content, env = {}) => {
    const file = path.join(scratchFolder(), 'config');
    writeFileSync(file, content);
    return new DefaultTierDelays({ SLUICE_CONFIG: file, ...env }).for('FootballNcaa', 'Espn');
  };

  it.each([
    [
      'JSON with tabs, CRLF and a byte order mark',
      `\uFEFF${JSON.stringify(nested, null, '\t').replaceAll('\n', '\r\n')}`,
    ],
    ['UTF-16', Buffer.from(`\uFEFF${JSON.stringify(nested)}`, 'utf16le')],
    ['JSON with a comment', `// delays\n${JSON.stringify(nested)}`],
    [
      'YAML in lower case',
      'historicalsourcing:\n  defaulttierdelays:\n    footballncaa:\n      espn:\n        venue: "2"\n',
    ],
    ['pasted text', '```yaml\rHistoricalSourcing.DefaultTierDelays.FootballNcaa.Espn:\r  venue:\u00A02\r```'],
    ['a dotted key', 'HistoricalSourcing.DefaultTierDelays.FootballNcaa.Espn: {venue: 2}'],
  ])('reads %s', (_form, content) => {
    expect(delaysFrom(content)).toMatchObject({ season: 0, venue: 2, teamSeason: 60, athleteSeason: 240 });
  });

  it('yields to the environment, and refuses a mistake by its name', () => {
    const name = 'HISTORICALSOURCING__DEFAULTTIERDELAYS__FOOTBALLNCAA__ESPN__VENUE';
    expect(delaysFrom(JSON.stringify(nested), { [name]: '3' }).venue).toBe(3);
    expect(() => delaysFrom('{}', { [name]: 'soon' })).toThrow(/ESPN\.VENUE: venue must be a number/);
    expect(() => delaysFrom(JSON.stringify(nested).replace('Espn', 'Fox'))).toThrow(
      /"Fox" must be one of: Espn/,
    );
    expect(() => delaysFrom('{"a": ')).toThrow(/Cannot read SLUICE_CONFIG/);
    expect(() => delaysFrom('HistoricSourcing: {DefaultTierDelays: 1}')).toThrow(/no key HistoricalSourcing/);
  });
});
