import { backoffMs, type BackoffPolicy } from './backoff.js';

export interface RetryPolicy {
  maxAttempts: number;
  /** The wait after the nth failed attempt. */
  backoff: BackoffPolicy | ((attempts: number) => number);
}

/** How long an item waits after its nth failed attempt, or null when it is time to give up. */
export function retryDelayMs({ maxAttempts, backoff }: RetryPolicy, attempts: number): number | null {
  if (attempts >= maxAttempts) return null;
  return typeof backoff === 'function' ? backoff(attempts) : backoffMs(attempts, backoff);
}
