export interface BackoffPolicy {
  baseMs: number;
  maxMs: number;
}

/**
 * The wait after the nth failure in a row: `min(base × 2^(n−1), max)`, with jitter so that workers which
 * failed together do not return together. The result is never under the base nor over the maximum.
 */
export function backoffMs(failures: number, { baseMs, maxMs }: BackoffPolicy, random = Math.random): number {
  const doubled = baseMs * 2 ** Math.min(Math.max(failures, 1) - 1, 40);
  const jitter = 0.2 * random();
  const wait = doubled * 1.2 <= maxMs ? doubled * (1 + jitter) : Math.min(doubled, maxMs) * (1 - jitter / 2);
  return Math.min(Math.max(wait, baseMs), maxMs);
}
