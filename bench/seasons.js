// Sources simulated seasons with a process for each service, checks the tables against the truth, and times it.
// usage: node bench/seasons.js [--rate REQUESTS_PER_SECOND] [--seasons 1] [--size full|small]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { startEspnSimulator } from '../dist/apps/simulator/src/index.js';
import { createDeployment } from '../test/support/deployment.js';
import { seasonInTables, seasonInTruth } from '../test/support/season-truth.js';
import { until } from '../test/support/until.js';
import { cpuSeconds, peakMegabytes, printTable, rounded, timeRoutes } from './measure.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: {
    rate: { type: 'string' },
    seasons: { type: 'string', default: '1' },
    size: { type: 'string', default: 'full' },
  },
});
const SERVICES = ['provider-api', 'tier-scheduler', 'espn-fetcher', 'season-producer'];
const RUNS = '/api/sourcing/historical/seasons';
const YEARS = Array.from({ length: Number(options.seasons) }, (_, index) => 2023 - index);

async function checkResult(sluice, espn) {
  for (const truth of YEARS.map((year) => espn.truth('FootballNcaa', year, 'Fbs'))) {
    assert.deepEqual(await seasonInTables(sluice.sql, truth), seasonInTruth(truth));
  }
  const urls = espn.requests.map(({ path, query }) => `${path}?${query}`);
  assert.equal(new Set(urls).size, urls.length, 'a URL was fetched twice');
  const perGame = new Map();
  for (const [, game] of urls.join('\n').matchAll(/college-football\/events\/(\d+)/g)) {
    perGame.set(game, (perGame.get(game) ?? 0) + 1);
  }
  await until(
    async () => (await sluice.sql('SELECT FROM inbox UNION ALL SELECT FROM dead_letters')).length === 0,
  );
  console.log(
    `The tables equal the truth. No URL was fetched twice, and no game took over ${Math.max(...perGame.values())} requests.`,
  );
}

async function measure(sluice, espn) {
  const processes = await Promise.all(SERVICES.map((service) => sluice.up(service)));
  const { runs } = (await sluice.api('POST', `${RUNS}/bulk`, { sport: 'FootballNcaa', seasonYears: YEARS }))
    .body;
  const isDone = async () =>
    (await sluice.sql(`SELECT FROM sourcing_runs WHERE state <> 'completed'`)).length === 0;
  await until(isDone, { timeoutMs: Infinity, everyMs: 2000 });
  const [{ seconds, documents, passed }] = await sluice.sql(`
    SELECT extract(epoch FROM max(completed_at) - min(started_at))::float8 AS seconds,
           (SELECT count(*) FROM ledger WHERE state = 'processed') AS documents,
           bool_and((verification->'passed')::boolean) AS passed
    FROM sourcing_runs`);
  assert.ok(passed, 'verification failed');

  const requests = espn.requests.length;
  const pace = options.rate && { 'times the floor': (seconds / (requests / options.rate)).toFixed(3) };
  const totals = { seasons: YEARS.length, requests, documents, seconds: Math.round(seconds) };
  printTable([{ ...totals, 'documents a second': Math.round(documents / seconds), ...pace }]);
  const usage = (name, { child }) => ({
    process: name,
    'CPU ms a document': rounded((1000 * cpuSeconds(child.pid)) / documents, 2),
    'peak MB': peakMegabytes({ child }),
  });
  const services = SERVICES.map((service, index) => usage(service, processes[index]));
  printTable([...services, usage('the simulator', { child: process })]);
  const id = runs[0].correlationId;
  const [game] = (await sluice.api('GET', '/api/games?pageSize=1')).body.items;
  const ofRun = [`${RUNS}/${id}/status`, `/api/messages?correlationId=${id}`];
  printTable(
    await timeRoutes(sluice, [RUNS, ...ofRun, '/api/overview', '/api/games', `/api/games/${game.id}/plays`]),
  );
  await checkResult(sluice, espn);
}

await withServers(async () => {
  const espn = await startEspnSimulator({ size: options.size });
  const env = { ESPN_BASE_URL: espn.url, ESPN_REQUESTS_PER_SECOND: options.rate ?? '1000000' };
  const sluice = await createDeployment('deployed', env);
  await measure(sluice, espn).finally(() => Promise.all([sluice.close(), espn.close()]));
});
