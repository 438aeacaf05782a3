/** In milliseconds since 1970. `until` is the first moment after it. */
export interface Interval {
  since: number;
  until: number;
}

/** Where the proof of a listing that was read to its end begins. */
export const BEGINNING = Date.UTC(1900, 0);

/** The parts of a period that none of the intervals covers, in order. */
export function holesIn(period: Interval, intervals: Interval[]): Interval[] {
  const holes: Interval[] = [];
  let reached = period.since;
  for (const { since, until } of intervals.toSorted((a, b) => a.since - b.since)) {
    if (since >= period.until) break;
    if (until <= since) continue;
    if (since > reached) holes.push({ since: reached, until: since });
    reached = Math.max(reached, until);
  }
  return reached < period.until ? [...holes, { since: reached, until: period.until }] : holes;
}
