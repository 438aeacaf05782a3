// Does the time for each item grow with the size of the work? Neither way of asking counts start-up, which would flatter it.
import { setTimeout as sleep } from 'node:timers/promises';
import { printTable, rounded } from './measure.js';

const POLL_MS = 200;

function printGrowth(item, spans) {
  const each = spans
    .filter(({ items }) => items > 0)
    .map(({ name, items, ms, cpuMs }) => ({
      name,
      items,
      ms: ms / items,
      cpuMs: cpuMs / items,
    }));
  const least = (field) => Math.min(...each.slice(0, -1).map((span) => span[field]));
  printTable(
    each.map(({ name, items, ms, cpuMs }) => ({
      [item]: name,
      items,
      'ms each': rounded(ms, 4),
      ratio: rounded(ms / least('ms'), 2),
      'CPU ms each': rounded(cpuMs, 4),
      'CPU ratio': rounded(cpuMs / least('cpuMs'), 2),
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

/** Follows one run of `total` items. Its end is compared with its quickest earlier stretch, since the first is still warming up. */
export async function followGrowth(item, total, countDone, cpuClock) {
  const marks = [];
  for (const share of [0.02, 0.25, 0.5, 0.75, 0.98]) {
    let items;
    while ((items = await countDone()) < share * total) await sleep(POLL_MS);
    marks.push({ items, ms: performance.now(), cpuMs: cpuClock() });
  }
  const spans = marks
    .slice(1)
    .map((mark, i) => between(`${marks[i].items} to ${mark.items}`, marks[i], mark));
  printGrowth(item, spans);
}
