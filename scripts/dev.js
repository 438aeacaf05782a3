// Runs every service against the simulator, on a store of its own, and restarts them when the source changes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createInterface } from 'node:readline';

const folder = '.sluice-dev';
const outlets = `${folder}/outlets.csv`;
// The ports stay the same from run to run, since the store remembers where its data came from.
const ports = ['--port', '4010', '--outlet-port', '4020'];

mkdirSync(folder, { recursive: true });
const simulator = spawn(
  process.execPath,
  ['bin/sluice.js', 'simulate', '--json', ...ports, '--source-list', outlets],
  {
    stdio: ['ignore', 'pipe', 'inherit'],
  },
);
simulator.on('exit', (code) => code && process.exit(code));
const { url } = JSON.parse((await once(createInterface(simulator.stdout), 'line'))[0]);

const settings = {
  SLUICE_DATA_DIR: folder,
  ESPN_BASE_URL: url,
  ESPN_REQUESTS_PER_SECOND: '50',
  SLUICE_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
  INTER_REQUEST_MIN: '0.1',
  INTER_REQUEST_MAX: '0.2',
  BATCH_SLEEP_SECONDS: '0',
  no_proxy: '*',
};
console.log(`The simulator is at ${url}. In the console, start a season or upload ${outlets}.`);
// The developer's own database and broker must not get simulated data.
const env = { ...process.env, DATABASE_URL: '', AMQP_URL: '', ...settings };
const nest = [
  'node_modules/@nestjs/cli/bin/nest.js',
  'start',
  'cli',
  '--watch',
  '--preserveWatchOutput',
  '--',
  'up',
];
const services = spawn(process.execPath, nest, { env, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => services.kill(signal));
await once(services, 'exit');
simulator.kill();
