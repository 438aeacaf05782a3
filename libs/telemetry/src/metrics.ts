import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** What `/metrics` serves. Define each metric once, at module level, in a file named `metrics.ts`. */
export const metricsRegistry = new Registry();

export function counter<L extends string>(name: string, help: string, labelNames: readonly L[] = []) {
  return new Counter<L>({ name, help, labelNames, registers: [metricsRegistry] });
}

export function gauge<L extends string>(name: string, help: string, labelNames: readonly L[] = []) {
  return new Gauge<L>({ name, help, labelNames, registers: [metricsRegistry] });
}

export function secondsHistogram<L extends string>(
  name: string,
  help: string,
  labelNames: readonly L[] = [],
) {
  const buckets = [0.01, 0.05, 0.25, 1, 5, 30];
  return new Histogram<L>({ name, help, labelNames, buckets, registers: [metricsRegistry] });
}
