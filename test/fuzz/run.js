// `npm run fuzz`: see docs/contributing.md.
// usage: node test/fuzz/run.js [TARGET...] [--seed 1] [--seconds 20] [--files FOLDER]...
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createDeployment, MODES, scratchFolder } from '../support/deployment.js';
import { TARGETS } from './targets.js';

const HEAP_MEGABYTES = 512;
const CASE_SECONDS = 20;
const START_SECONDS = 120;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    seconds: { type: 'string', default: '20' },
    files: { type: 'string', multiple: true, default: [] },
  },
});
const [seed, seconds] = [Number(options.seed), Number(options.seconds)];
const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
if (!names.every((name) => Object.hasOwn(TARGETS, name)) || !Number.isInteger(seed) || !(seconds > 0)) {
  console.error(`Give a whole --seed, --seconds above 0, and any of: ${Object.keys(TARGETS).join(', ')}.`);
  process.exit(2);
}

let folder;

/** Prints a fault and keeps its input. An error that repeats is only counted. */
function report(name, tally, fault, { index, input }) {
  if (tally.faults.push(fault) > tally.faults.indexOf(fault) + 1) return;
  const file = path.join((folder ??= scratchFolder()), `${name}-${seed}-${index}.json`);
  writeFileSync(file, JSON.stringify(input));
  console.log(`${file}: ${fault.slice(0, 300)}`);
}

/** Runs cases from `tally.cases` on, until the time is spent or the worker dies. */
async function runWorker(name, settings, tally) {
  const job = {
    name,
    seed,
    settings,
    first: tally.cases,
    seconds: tally.secondsLeft,
    folders: options.files,
  };
  const worker = fork(new URL('worker.js', import.meta.url), [JSON.stringify(job)], {
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`, '--expose-gc', '--single-threaded-gc'],
    serialization: 'advanced',
  });
  const killAfter = (limit) => setTimeout(() => worker.kill('SIGKILL'), limit * 1000);
  let [current, watchdog] = [undefined, killAfter(START_SECONDS)];
  worker.on('message', (message) => {
    clearTimeout(watchdog);
    watchdog = killAfter(CASE_SECONDS);
    if (message.fault) report(name, tally, message.fault, current);
    else if ('input' in message) current = message;
    else tally.keptMegabytes = message.keptMegabytes;
  });
  const [code, signal] = await once(worker, 'close');
  clearTimeout(watchdog);
  if (!current) throw new Error(`The worker for "${name}" did not start.`);
  tally.cases = current.index + 1;
  tally.secondsLeft = code === 0 ? 0 : tally.secondsLeft - current.spentMs / 1000 - CASE_SECONDS / 4;
  const cause = worker.killed ? `no result in ${CASE_SECONDS} s` : `the process ended with ${signal ?? code}`;
  if (code !== 0) report(name, tally, `${cause}, in case ${current.index}`, current);
}

for (const name of names) {
  const store = TARGETS[name].needsDatabase ? await createDeployment(MODES.at(-1)) : undefined;
  const settings = { databaseUrl: store?.env.DATABASE_URL, dataDir: store?.env.SLUICE_DATA_DIR, poolSize: 1 };
  const tally = { cases: 0, secondsLeft: seconds, faults: [] };
  try {
    while (tally.secondsLeft > 0) await runWorker(name, settings, tally);
  } finally {
    await store?.close();
  }
  console.log(
    `${name}: ${tally.cases} cases, ${tally.faults.length} faults, ${tally.keptMegabytes ?? '?'} MB kept`,
  );
  if (tally.faults.length > 0) process.exitCode = 1;
}
