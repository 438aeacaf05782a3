import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';

const turns = pLimit(1);

/**
 * Runs one piece of parsing for each turn of the event loop. Timers and answers are seen in between, so a
 * burst of pages does not lengthen the other hosts' gaps or hold up a lease's renewal.
 */
export function inCpuTurn<T>(work: () => T): Promise<T> {
  return turns(() => nextTurn().then(work));
}
