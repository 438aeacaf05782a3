// Sources simulated seasons of college basketball in two sizes, to show whether time and memory grow in step with the games.
// usage: node bench/college-basketball.js [--games 6000] [--mode embedded|deployed]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { startEspnSimulator } from '../dist/apps/simulator/src/index.js';
import { createDeployment } from '../test/support/deployment.js';
import { until } from '../test/support/until.js';
import { serverClock } from './cpu-time.js';
import { cpuSeconds, peakMegabytes, printTable, rounded } from './measure.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: { games: { type: 'string', default: '6000' }, mode: { type: 'string', default: 'deployed' } },
});
const SERVICES = ['provider-api', 'tier-scheduler', 'espn-fetcher', 'season-producer'];
const RUNS = '/api/sourcing/historical/seasons';
const SPORT = 'BasketballNcaaMen';

/** Like a real season: 33 games a team, and about 320 plays and 22 players' lines a game. */
function sizeOf(games) {
  const teams = Math.max(2, Math.round(games / 16.6));
  return { games, teams, venues: teams, athletes: 30 * teams, drivesPerGame: 40, statisticsPerTeam: 12 };
}

async function measure(sluice, espn, games) {
  const services = await sluice.up(SERVICES);
  const serverMs = options.mode === 'deployed' ? await serverClock(sluice.sql) : () => 0;
  const cpu = () => cpuSeconds(services.child.pid) + serverMs() / 1000;
  const cpuBefore = cpu();
  const { correlationId } = (await sluice.api('POST', RUNS, { sport: SPORT, seasonYear: 2024 })).body;
  let run;
  await until(
    async () =>
      (run = (await sluice.api('GET', `${RUNS}/${correlationId}/status`)).body).state === 'completed',
    {
      timeoutMs: Infinity,
      everyMs: 2000,
    },
  );
  const cpuSpent = cpu() - cpuBefore;
  const seconds = (Date.parse(run.completedUtc) - Date.parse(run.startedUtc)) / 1000;
  const [{ finals, megabytes }] = await sluice.sql(
    'SELECT count(*) AS finals, pg_database_size(current_database()) >> 20 AS megabytes FROM contests WHERE is_completed',
  );
  assert.deepEqual(run.verification.findings, []);
  assert.equal(finals, espn.truth(SPORT, 2024, 'All').games.filter(({ completed }) => completed).length);
  return {
    games,
    requests: espn.requests.length,
    seconds: rounded(seconds),
    'ms a game': rounded((1000 * seconds) / games),
    'CPU seconds': rounded(cpuSpent),
    'CPU ms a game': rounded((1000 * cpuSpent) / games),
    'peak MB': peakMegabytes(services),
    'MB on disk': megabytes,
  };
}

async function run() {
  const rows = [];
  for (const games of [Math.round(options.games / 10), Number(options.games)]) {
    const espn = await startEspnSimulator({ size: sizeOf(games) });
    const sluice = await createDeployment(options.mode, {
      ESPN_BASE_URL: espn.url,
      ESPN_REQUESTS_PER_SECOND: '1000000',
    });
    rows.push(await measure(sluice, espn, games).finally(() => Promise.all([sluice.close(), espn.close()])));
  }
  printTable(rows);
}

await (options.mode === 'embedded' ? run() : withServers(run));
