// Runs one target's cases until its CPU time is spent. It is a process of its own, so that run.js can outlive a hang.
import { SCHEMAS } from '../../dist/apps/cli/src/schemas.js';
import { openDatabase } from '../../dist/libs/platform/src/database/index.js';
import { caseOf } from './mutations.js';
import { realSamples, simulatedSamples } from './samples.js';
import { TARGETS } from './targets.js';

/** Small repeats stay within a parser's limits, and large ones show its growth. */
const SIZES = [0, 20, 400, 1500, 6000, 50_000, 50_000, 50_000];
const SUSPECT_MS = 40;
const SLOW_MS = 600;
/** Four times the input takes four times as long in linear time, and sixteen times in quadratic. */
const MAX_GROWTH = 12;
const MAX_KEPT_MEGABYTES = 100;

const { name, seed, first, seconds, folders, settings } = JSON.parse(process.argv[2]);
const { damage, read, needsDatabase } = TARGETS[name];
const samples = [...(await simulatedSamples())[name], ...realSamples(folders, name)];
const database = needsDatabase && (await openDatabase(SCHEMAS, { settings }));

const cpuMs = () =>
  Object.values(process.cpuUsage()).reduce((sum, microseconds) => sum + microseconds) / 1000;
const heapMegabytes = () => (globalThis.gc(), process.memoryUsage().heapUsed / 2 ** 20);
const tell = (message) => new Promise((resolve) => process.send(message, resolve));

async function attempt(index, input) {
  await tell({ index, input, spentMs: cpuMs() - startMs });
  const before = cpuMs();
  const write = await read(input);
  return { write, ms: cpuMs() - before };
}

async function runCase(index) {
  const [inputOf, size] = [caseOf(damage, samples, seed, index), SIZES[index % SIZES.length]];
  const { write, ms } = await attempt(index, inputOf(size));
  if (database) await database.transaction(write);
  if (ms < SUSPECT_MS) return;
  const larger = inputOf(size * 4);
  const isSlow = async () => (await attempt(index, larger)).ms > Math.max(SLOW_MS, ms * MAX_GROWTH);
  // One slow reading may be the compiler's or the collector's.
  if ((await isSlow()) && (await isSlow()))
    await tell({ fault: `time grows faster than the input, from ${ms | 0} ms at a quarter of this size` });
}

const [startHeap, startMs] = [heapMegabytes(), cpuMs()];
for (let index = first; cpuMs() - startMs < seconds * 1000; index++) {
  await runCase(index).catch((error) => tell({ fault: String(error.stack).split('\n', 2).join(' ') }));
}
const kept = heapMegabytes() - startHeap;
if (kept > MAX_KEPT_MEGABYTES) await tell({ fault: `the heap has grown by ${kept | 0} MB` });
await tell({ keptMegabytes: Math.round(kept) });
if (database) await database.close();
process.exit();
