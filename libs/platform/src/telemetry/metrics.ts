import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

/** What `/metrics` serves. Define each metric once, at module level, in a file named `metrics.ts`. */
export const metricsRegistry = new Registry();

let watchesProcess = false;

/** The Prometheus text. Process metrics start at the first scrape, since sampling them wakes an idle process. */
export function renderMetrics(): Promise<string> {
  if (!watchesProcess)
    collectDefaultMetrics({ register: metricsRegistry, eventLoopMonitoringPrecision: 500 });
  watchesProcess = true;
  return metricsRegistry.metrics();
}

export function counter<L extends string>(name: string, help: string, labelNames: readonly L[] = []) {
  return new Counter<L>({ name, help, labelNames, registers: [metricsRegistry] });
}

/** Gives each combination of label values a series at 0. Prometheus sees no increase in a series that starts at 1. */
export function startAtZero<L extends string>(
  metric: Counter<L>,
  values: Record<L, readonly string[]>,
): void {
  let series: Partial<Record<L, string>>[] = [{}];
  for (const [label, options] of Object.entries<readonly string[]>(values))
    series = series.flatMap((labels) => options.map((option) => ({ ...labels, [label]: option })));
  for (const labels of series) metric.inc(labels, 0);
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
