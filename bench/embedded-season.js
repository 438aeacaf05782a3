// Sources a simulated season into the embedded store, and follows the process's memory and the write-ahead log.
// usage: node bench/embedded-season.js [--size full|small]
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startEspnSimulator } from '../dist/apps/simulator/src/index.js';
import { createDeployment, scratchFolder } from '../test/support/deployment.js';
import { seasonInTables, seasonInTruth } from '../test/support/season-truth.js';
import { peakMegabytes, printTable } from './measure.js';

const { values: options } = parseArgs({ options: { size: { type: 'string', default: 'full' } } });
const PARTS = 5;

const residentMegabytes = ({ child }) =>
  /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1] >> 10;
const megabytesIn = (folder) =>
  readdirSync(folder).reduce(
    (sum, name) => sum + (statSync(path.join(folder, name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  ) >> 20;

const espn = await startEspnSimulator({ size: options.size });
const sluice = await createDeployment('embedded', {
  // A new folder, so that the peak includes making the store.
  SLUICE_DATA_DIR: scratchFolder(),
  ESPN_BASE_URL: espn.url,
  ESPN_REQUESTS_PER_SECOND: '1000000',
});
try {
  const up = await sluice.up();
  const wal = path.join(sluice.env.SLUICE_DATA_DIR, 'postgres/pg_wal');
  await sluice.api('POST', '/api/sourcing/historical/seasons', { sport: 'FootballNcaa', seasonYear: 2023 });
  const samples = [];
  while ((await sluice.sql(`SELECT FROM sourcing_runs WHERE state <> 'completed'`)).length > 0) {
    samples.push({ requests: espn.requests.length, memory: residentMegabytes(up), wal: megabytesIn(wal) });
    await sleep(2000);
  }
  const [{ seconds, passed }] = await sluice.sql(
    `SELECT round(extract(epoch FROM completed_at - started_at))::int AS seconds, (verification->'passed')::boolean AS passed FROM sourcing_runs`,
  );
  assert.ok(passed, 'verification failed');
  printTable([{ requests: espn.requests.length, seconds, 'peak MB': peakMegabytes(up) }]);
  printTable(
    Array.from({ length: PARTS }, (_, part) => {
      const own = samples.filter((_, index) => Math.floor((index * PARTS) / samples.length) === part);
      const most = (key) => Math.max(0, ...own.map((sample) => sample[key]));
      return {
        'fifth of the run': part + 1,
        requests: most('requests'),
        'most MB': most('memory'),
        'most MB of WAL': most('wal'),
      };
    }),
  );
  const truth = espn.truth('FootballNcaa', 2023, 'Fbs');
  assert.deepEqual(await seasonInTables(sluice.sql, truth), seasonInTruth(truth));
} finally {
  await Promise.all([sluice.close(), espn.close()]);
  rmSync(sluice.env.SLUICE_DATA_DIR, { recursive: true });
}
