import type { LinkStatus } from '@sluice/contracts';
import { backoffMs } from '@sluice/platform/work';
import type { DueLink } from './link-queue.js';
import type { Outcome } from './outcome.js';

export interface LinkChange {
  id: number;
  status: LinkStatus;
  reason: string | null;
  attempts: number;
  /** When to fetch it again; null for never. */
  dueInMs: number | null;
}

const QUICK_BACKOFF = { baseMs: 500, maxMs: 10_000 };
const QUICK_ATTEMPTS = 4;
const MAX_ATTEMPTS = 9;
const MAX_ATTEMPTS_AFTER_A_REFUSAL = 4;

/** A failure is tried again within seconds, then at growing intervals, and at last waits for `dataset retry`. */
export function changeFor(
  link: DueLink,
  outcome: Exclude<Outcome, { kind: 'redirect' }>,
  recheckMs: number,
): LinkChange {
  const { id } = link;
  const attempts = link.attempts + 1;
  const recheck = (nth: number) => backoffMs(2 * nth - 1, { baseMs: recheckMs, maxMs: 100 * recheckMs });
  switch (outcome.kind) {
    case 'article':
      return { id, status: 'extracted', reason: null, attempts, dueInMs: null };
    case 'postponed':
      // To the back of the host's queue, so that one page cannot hold up the rest.
      return { id, status: 'article', reason: outcome.reason, attempts: link.attempts, dueInMs: 0 };
    case 'settled': {
      const isRechecked = outcome.mayPass && attempts < MAX_ATTEMPTS_AFTER_A_REFUSAL;
      return {
        id,
        status: outcome.status,
        reason: outcome.reason,
        attempts,
        dueInMs: isRechecked ? recheck(attempts) : null,
      };
    }
    case 'failed': {
      const quickAttempts = outcome.isSlow ? 2 : QUICK_ATTEMPTS;
      const dueInMs =
        attempts < quickAttempts ? backoffMs(attempts, QUICK_BACKOFF) : recheck(attempts - quickAttempts + 1);
      return {
        id,
        status: 'article',
        reason: outcome.reason,
        attempts,
        dueInMs: attempts < MAX_ATTEMPTS ? dueInMs : null,
      };
    }
  }
}
