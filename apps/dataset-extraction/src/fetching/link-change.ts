import type { Link, LinkChange } from '@sluice/news/links';
import { PAGE_RULES, QUICK_BACKOFF } from '@sluice/platform/retries';
import { backoffMs, retryDelayMs } from '@sluice/platform/work';
import type { Outcome } from './outcome.js';

export const outagePauseMs = (recheckMs: number): number =>
  Math.min(PAGE_RULES.outage.pause.baseMs, recheckMs);

/** A failure is tried again within seconds, then at growing intervals, and at last waits for `dataset retry`. */
export function changeFor(
  link: Link,
  outcome: Exclude<Outcome, { kind: 'redirect' }>,
  recheckMs: number,
): LinkChange {
  const attempts = link.attempts + 1;
  const base = {
    id: link.id,
    attempts,
    answerHash: outcome.doubt?.hash ?? null,
  };
  const waiting = { ...base, status: 'article', forgetsRedirects: link.redirects > 0 } as const;
  const recheck = (nth: number) => backoffMs(2 * nth - 1, { baseMs: recheckMs, maxMs: 100 * recheckMs });
  switch (outcome.kind) {
    case 'article':
      // It is extracted once its article has been derived.
      return { ...base, status: 'article', cause: 'stored', reason: outcome.note ?? null, dueInMs: null };
    case 'postponed':
      // To the back of the host's queue, so that one page cannot hold up the rest.
      return {
        ...base,
        status: 'article',
        cause: outcome.cause,
        reason: outcome.reason,
        attempts: link.attempts,
        dueInMs: 0,
      };
    case 'outage': {
      // It spends no attempt, so its wait grows with the time since its last one.
      const waitedMs = link.cause === 'outage' ? Date.now() - link.fetchedAt!.getTime() : 0;
      const dueInMs = Math.min(Math.max(2 * waitedMs, outagePauseMs(recheckMs)), 24 * recheckMs);
      return { ...waiting, cause: 'outage', reason: outcome.reason, attempts: link.attempts, dueInMs };
    }
    case 'settled': {
      const { status, cause, reason, mayPass } = outcome;
      // Earlier failures may have spent the attempts, and a refusal is not believed the first time.
      const maxAttempts = (cause === link.cause ? PAGE_RULES.refusal : PAGE_RULES.failure).attempts;
      const dueInMs = mayPass ? retryDelayMs({ maxAttempts, backoff: recheck }, attempts) : null;
      return {
        ...waiting,
        status,
        cause,
        reason,
        dueInMs,
        forgetsRedirects: mayPass && waiting.forgetsRedirects,
      };
    }
    case 'failed': {
      const { quickAttempts: quick, attempts: maxAttempts } = outcome.rule;
      const backoff = (nth: number) =>
        nth < quick ? backoffMs(nth, QUICK_BACKOFF) : recheck(nth - quick + 1);
      const dueInMs = retryDelayMs({ maxAttempts, backoff }, attempts);
      return { ...waiting, cause: outcome.cause ?? 'failed', reason: outcome.reason, dueInMs };
    }
  }
}
