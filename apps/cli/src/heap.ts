import { setFlagsFromString } from 'node:v8';

/** How far past what is live the heap may grow before a full collection, in percent. V8 would allow 300. */
const GROWTH = {
  usual: 50,
  /** Little stays live in the season services, so at the usual setting they would collect three times a second. */
  seasons: 100,
};

export function limitHeapGrowth(work: keyof typeof GROWTH): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH[work]}`);
}
