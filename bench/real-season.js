// Sources a real college season from its summaries, checks it against the record books, and gives its time and bytes on disk.
// Deployed and unpaced, it also compares the time for an early summary and a late one.
// usage: node bench/real-season.js [--year 2023] [--mode embedded|deployed] [--rate REQUESTS_PER_SECOND] [--kill]
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { startEspnSimulator } from '../dist/apps/simulator/src/index.js';
import { createDeployment } from '../test/support/deployment.js';
import {
  playsAgainstBoxScores,
  REAL_SEASONS,
  RECORD_BOOKS,
  recordsInViews,
  unpackSeason,
} from '../test/support/real-season.js';
import { tableChecksums } from '../test/support/season-truth.js';
import { until } from '../test/support/until.js';
import { serverClock } from './cpu-time.js';
import { printDiskUse } from './disk-use.js';
import { followGrowth } from './growth.js';
import { cpuSeconds, peakMegabytes, printTable } from './measure.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: {
    year: { type: 'string', default: '2023' },
    mode: { type: 'string', default: 'embedded' },
    rate: { type: 'string' },
    kill: { type: 'boolean' },
  },
});
const SERVICES = ['provider-api', 'tier-scheduler', 'espn-fetcher', 'season-producer'];
const RUNS = '/api/sourcing/historical/seasons';
const YEAR = Number(options.year);

async function followSummaries({ sql }, processes) {
  const serverMs = await serverClock(sql);
  const written = `SELECT count(*) FROM ledger WHERE document_type = 'EventSummary' AND state = 'processed'`;
  await followGrowth(
    'summaries',
    RECORD_BOOKS[YEAR].finals,
    async () => (await sql(written))[0].count,
    () => processes.reduce((sum, { child }) => sum + 1000 * cpuSeconds(child.pid), serverMs()),
  );
}

async function measure(sluice, espn) {
  const start = () =>
    Promise.all((options.mode === 'embedded' ? [SERVICES] : SERVICES).map((only) => sluice.up(only)));
  let processes = await start();
  const { correlationId } = (
    await sluice.api('POST', RUNS, { sport: 'FootballNcaa', seasonYear: YEAR, detail: 'summary' })
  ).body;
  let run;
  const when = (holds) =>
    until(async () => holds((run = (await sluice.api('GET', `${RUNS}/${correlationId}/status`)).body)), {
      timeoutMs: Infinity,
      everyMs: 2000,
    });
  if (options.kill) {
    await when(({ documents }) => documents.processed > 300);
    await Promise.all(processes.map((each) => each.stop('SIGKILL')));
    processes = await start();
  }
  if (options.mode === 'deployed' && !options.kill && !options.rate) await followSummaries(sluice, processes);
  await when(({ state }) => state === 'completed');
  const [seconds, requests] = [
    (Date.parse(run.completedUtc) - Date.parse(run.startedUtc)) / 1000,
    espn.requests.length,
  ];
  printTable([
    {
      season: YEAR,
      requests,
      seconds: Math.round(seconds),
      ...(options.rate && { 'times the floor': (seconds / (requests / options.rate)).toFixed(3) }),
      'CPU seconds': Math.round(processes.reduce((sum, { child }) => sum + cpuSeconds(child.pid), 0)),
      'peak MB': Math.max(...processes.map(peakMegabytes)),
      'ESPN lacks': run.verification.espnLacks,
    },
  ]);
  assert.ok(run.verification.passed, 'verification failed');
  assert.deepEqual(await recordsInViews(sluice.sql, YEAR), RECORD_BOOKS[YEAR]);
  printTable([await playsAgainstBoxScores(sluice.sql)]);
  printTable(
    await sluice.sql(`SELECT athlete, dropbacks, round(epa_per_dropback::numeric, 3) AS epa FROM football_player_seasons
    WHERE dropbacks >= 200 ORDER BY epa_per_dropback DESC LIMIT 3`),
  );
  await printDiskUse(sluice.sql, 'game', RECORD_BOOKS[YEAR].finals);
  const tables = await tableChecksums(sluice.sql);
  const checksum = createHash('md5').update(Object.entries(tables).sort().join()).digest('hex');
  console.log(`The views agree with the record books. The tables' checksum is ${checksum}.`);
  if (!options.kill) return;
  await sluice.json(['rebuild']);
  assert.deepEqual(await tableChecksums(sluice.sql), tables);
  console.log('A rebuild gives the same tables.');
}

async function run() {
  const documentsDirectory = unpackSeason(YEAR);
  const espn = await startEspnSimulator({ documentsDirectory });
  const sluice = await createDeployment(options.mode, {
    ESPN_BASE_URL: espn.url,
    ESPN_REQUESTS_PER_SECOND: options.rate ?? '1000000',
  });
  await measure(sluice, espn).finally(async () => {
    await Promise.all([sluice.close(), espn.close()]);
    rmSync(documentsDirectory, { recursive: true });
  });
}

if (!existsSync(REAL_SEASONS)) console.log(`Skipped: ${REAL_SEASONS} is not there.`);
else await (options.mode === 'embedded' ? run() : withServers(run));
