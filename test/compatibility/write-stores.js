// Writes the stores that released-stores.e2e.test.ts opens, with a built checkout of a release:
//   node test/compatibility/write-stores.js CHECKOUT format-1
// They hold finished work of both jobs, a trained model, and work that a kill left unfinished.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { brotliCompressSync, constants } from 'node:zlib';
import { findPostgres, startPostgres } from '../support/private-servers.js';
import { until } from '../support/until.js';

const [checkout, name] = process.argv.slice(2);
const target = path.resolve(path.dirname(process.argv[1]), 'stores', name);
const scratch = mkdtempSync(path.join(os.tmpdir(), 'sluice-release-'));
const env = {
  PATH: process.env.PATH,
  PORT: '0',
  SLUICE_DATA_DIR: 'data',
  ESPN_REQUESTS_PER_SECOND: '200',
  SLUICE_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
  INTER_REQUEST_MIN: '0',
  INTER_REQUEST_MAX: '0',
  BATCH_SLEEP_SECONDS: '0',
};
const BIN = path.resolve(checkout, 'bin/sluice.js');
const run = (...args) => String(execFileSync(process.execPath, [BIN, ...args], { cwd: scratch, env }));
async function start(...args) {
  const child = spawn(process.execPath, [BIN, ...args, '--json'], {
    cwd: scratch,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return { child, ...JSON.parse((await once(createInterface(child.stdout), 'line'))[0]) };
}
const pack = (file, bytes) => {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(path.join(target, file), brotliCompressSync(bytes, { params }));
};

const size = '--teams 4 --games 6 --venues 5 --athletes 12 --outlets 3 --articles 6 --odd-pages'.split(' ');
const simulator = await start('simulate', '--port', '0', ...size, '--source-list', 'outlets.csv');
env.ESPN_BASE_URL = simulator.url;
run('source', '2023', '--wait');
run('dataset', 'import', 'Released', 'outlets.csv');
run('discover-urls', '--dataset', 'Released', '--max-articles', '5');
run('extract', '--dataset', 'Released');
run('process', '--until-idle');
writeFileSync(
  path.join(scratch, 'labelled.csv'),
  run('export', 'articles', '--dataset', 'Released', '--format', 'csv').replace(/primary_?label/i, 'label'),
);
run('train', 'topics', 'labelled.csv');
run('discover-urls', '--dataset', 'Released');
run('extract', '--dataset', 'Released');

const up = await start('up', '--only', 'provider-api,tier-scheduler,espn-fetcher');
await fetch(`${up.url}/api/sourcing/historical/seasons`, {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ sport: 'FootballNfl', seasonYear: 2022 }),
});
await until(() => run('sql', 'SELECT queue FROM inbox').includes('season-producer'));
up.child.kill('SIGKILL');
simulator.child.kill();
await once(up.child, 'exit');

mkdirSync(target, { recursive: true });
pack(
  'embedded.tar.br',
  execFileSync('tar', ['-c', '--owner=0', '--group=0', 'postgres'], {
    cwd: path.join(scratch, 'data'),
    maxBuffer: 2 ** 30,
  }),
);
run('backup', path.join(target, 'store.sluice-backup'), '--force');
const postgres = await startPostgres();
env.DATABASE_URL = postgres.url;
run('restore', path.join(target, 'store.sluice-backup'));
const dump = execFileSync(
  path.join(findPostgres(), 'pg_dump'),
  ['--no-owner', '--rows-per-insert=500', postgres.url],
  { maxBuffer: 2 ** 30 },
);
// Lines that start with a backslash are for psql.
pack('postgres.sql.br', String(dump).replace(/^\\(un)?restrict .*/gm, ''));
await postgres.stop();
rmSync(scratch, { recursive: true });
