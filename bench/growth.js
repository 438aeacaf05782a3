// Does the time for each item grow with the size of the work? Neither way of asking counts start-up, which would flatter it.
import { setTimeout as sleep } from 'node:timers/promises';
import { printTable, rounded } from './measure.js';

const POLL_MS = 200;

function printGrowth(item, spans) {
  const each = spans.map(({ name, items, ms, cpuMs }) => ({
    name,
    items,
    ms: ms / items,
    cpuMs: cpuMs / items,
  }));
  printTable(
    each.map(({ name, items, ms, cpuMs }) => ({
      [item]: name,
      items,
      'ms each': rounded(ms, 4),
      ratio: rounded(ms / each[0].ms, 2),
      'CPU ms each': rounded(cpuMs, 4),
      'CPU ratio': rounded(cpuMs / each[0].cpuMs, 2),
    })),
  );
}

const between = (name, first, last) => ({
  name,
  items: last.items - first.items,
  ms: last.ms - first.ms,
  cpuMs: last.cpuMs - first.cpuMs,
});

/** Compares whole runs, each `{ items, ms, cpuMs }`, less the time of a run with next to nothing to do. */
export function compareSizes(item, [least, usual, large]) {
  printGrowth(item, [between('usual', least, usual), between('ten times', least, large)]);
}

/** Follows one run of `total` items, and compares its end with the stretch that follows its warming up. */
export async function followGrowth(item, total, countDone, cpuClock) {
  const marks = [];
  for (const share of [0.05, 0.2, 0.8, 0.98]) {
    let items;
    while ((items = await countDone()) < share * total) await sleep(POLL_MS);
    marks.push({ items, ms: performance.now(), cpuMs: cpuClock() });
  }
  printGrowth(item, [between('early', marks[0], marks[1]), between('late', marks[2], marks[3])]);
}
