// Sources simulated seasons with a process for each service, checks the tables against the truth, and times it.
// usage: node bench/seasons.js [--rate REQUESTS_PER_SECOND] [--seasons 1] [--size full|small]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { textTable } from '../dist/apps/cli/src/text-table.js';
import { startEspnSimulator } from '../dist/apps/simulator/src/index.js';
import { createDeployment } from '../test/support/deployment.js';
import startServers from '../test/support/global-setup.js';
import { seasonInTables, seasonInTruth } from '../test/support/season-truth.js';
import { until } from '../test/support/until.js';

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

const peakMegabytes = ({ child }) =>
  Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1] / 1024);

async function medianMs(sluice, route) {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const startedAt = performance.now();
    assert.equal((await sluice.api('GET', route)).status, 200);
    times.push(performance.now() - startedAt);
  }
  return Math.round(times.sort((a, b) => a - b)[2]);
}

async function checkResult(sluice, espn) {
  const truths = YEARS.map((year) => espn.truth('FootballNcaa', year, 'Fbs'));
  for (const truth of truths) assert.deepEqual(await seasonInTables(sluice.sql, truth), seasonInTruth(truth));
  const urls = espn.requests.map(({ path, query }) => `${path}?${query}`);
  assert.equal(new Set(urls).size, urls.length, 'a URL was fetched twice');
  const perGame = new Map();
  for (const [, game] of urls.join('\n').matchAll(/college-football\/events\/(\d+)/g))
    perGame.set(game, (perGame.get(game) ?? 0) + 1);
  await until(
    async () => (await sluice.sql('SELECT FROM inbox UNION ALL SELECT FROM dead_letters')).length === 0,
  );
  return { truths, mostPerGame: Math.max(...perGame.values()) };
}

const stopServers = await startServers();
const espn = await startEspnSimulator({ size: options.size });
const sluice = await createDeployment('deployed', {
  ESPN_BASE_URL: espn.url,
  ESPN_REQUESTS_PER_SECOND: options.rate ?? '1000000',
});
try {
  const processes = await Promise.all(SERVICES.map((service) => sluice.up(service)));
  const { runs } = (await sluice.api('POST', `${RUNS}/bulk`, { sport: 'FootballNcaa', seasonYears: YEARS }))
    .body;
  const isDone = async () =>
    (await sluice.sql(`SELECT FROM sourcing_runs WHERE state <> 'completed'`)).length === 0;
  await until(isDone, { timeoutMs: Infinity, everyMs: 2000 });
  const [{ seconds, documents, passed }] = await sluice.sql(`
    SELECT extract(epoch FROM max(completed_at) - min(started_at))::float8 AS seconds,
           (SELECT count(*) FROM ledger WHERE state = 'processed') AS documents, bool_and((verification->'passed')::boolean) AS passed
    FROM sourcing_runs`);
  assert.ok(passed, 'verification failed');
  const { truths, mostPerGame } = await checkResult(sluice, espn);

  const requests = espn.requests.length;
  const pace = options.rate && { 'times the floor': (seconds / (requests / options.rate)).toFixed(3) };
  const totals = {
    seasons: YEARS.length,
    requests,
    'most a game': mostPerGame,
    documents,
    seconds: Math.round(seconds),
  };
  console.log(
    textTable([{ ...totals, 'documents a second': Math.round(documents / seconds), ...pace }]),
    '\n',
  );
  console.log(
    textTable(SERVICES.map((service, index) => ({ service, 'peak MB': peakMegabytes(processes[index]) }))),
    '\n',
  );
  const id = runs[0].correlationId;
  const routes = [
    RUNS,
    `${RUNS}/${id}/status`,
    `/api/messages?correlationId=${id}`,
    '/api/overview',
    '/api/games',
  ];
  const times = [];
  for (const route of [...routes, `/api/games/${truths[0].games[0].id}/plays`]) {
    times.push({ route: route.replace(id, '{id}'), 'median ms': await medianMs(sluice, route) });
  }
  console.log(textTable(times));
} finally {
  await sluice.close();
  await espn.close();
  await stopServers();
}
