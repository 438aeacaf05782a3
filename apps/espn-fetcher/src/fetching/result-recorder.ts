import { Injectable } from '@nestjs/common';
import { SeasonEvents, SeasonQueues } from '@sluice/contracts';
import { type Sql, storableText, type Transaction } from '@sluice/platform/database';
import { DeadLetters, message, Outbox } from '@sluice/platform/messaging';
import { pauseHost } from '@sluice/platform/pacing';
import { API_RULES } from '@sluice/platform/retries';
import { log } from '@sluice/platform/telemetry';
import {
  dropPagesAfter,
  type NewAnswer,
  readDocuments,
  readPages,
  recordOrigin,
  storeAnswers,
  storeDocuments,
} from '@sluice/seasons/documents';
import { type Address, EspnSettings, hasShifted, MAX_PAGES } from '@sluice/seasons/espn';
import {
  addListingFailure,
  endFetchJobs,
  FETCH_QUEUE,
  type FetchJob,
  FetchWaiter,
  lockFetches,
  lockLeasedJobs,
  refundAttempts,
  sendJobToBack,
} from '@sluice/seasons/runs';
import { type Answer, answerTo, countAnswers, type Failure, runsOf } from '../requests/request-scheduler.js';
import type { Outcome } from './read-response.js';

export type ClaimedJob = FetchJob & { address: Address };

export interface FetchResult {
  job: ClaimedJob;
  outcome: Outcome;
}

/** How a job ended. `merged` is a collection whose pages must be read back from the store. */
type Ending = { job: ClaimedJob; answer: Answer | 'merged'; stored?: NewAnswer };

const MAX_PASSES = 4;
const MAX_BACKOFF_MS = 300_000;
// A blocked job goes to the back of the queue, so only an address that ESPN always refuses gets this far.
const MAX_BLOCKS = API_RULES.throttle.limit;

async function logFieldsOf(sql: Sql, { hash, uri }: FetchJob) {
  return { correlationId: (await sql.manager.findOneBy(FetchWaiter, { hash }))?.correlationId, uri };
}

/** Commits ESPN's answers: the documents, their jobs' next steps, and one message for each waiter. */
@Injectable()
export class ResultRecorder {
  private isOriginRecorded = false;

  constructor(
    private readonly outbox: Outbox,
    private readonly deadLetters: DeadLetters,
    private readonly settings: EspnSettings,
  ) {}

  async record(tx: Transaction, leaseId: string, results: FetchResult[]): Promise<void> {
    await lockFetches(tx);
    const leased = await lockLeasedJobs(
      tx,
      leaseId,
      results.map(({ job }) => job.hash),
    );
    for (const { outcome, job } of results)
      if (outcome.kind === 'blocked') await this.pause(tx, job, outcome);
    const outage = results.map(({ outcome }) => outcome).findLast((outcome) => outcome.kind === 'outage');
    if (outage) await this.waitOut(tx, outage);
    // A job that was cancelled, or that another replica has taken over, is no longer ours to settle.
    const own = results.filter(({ job }) => leased.has(job.hash));
    const changedAt = await storeDocuments(
      tx,
      own.flatMap(({ job, outcome }) => {
        if (outcome.kind !== 'document') return [];
        const seasonYear =
          outcome.seasonYear ?? (job.address.ids.event || job.address.api === 'site' ? job.seasonYear : null);
        return [{ ...outcome, seasonYear, page: job.address.isCollection ? job.nextPage : 0 }];
      }),
    );
    const endings: Ending[] = [];
    for (const result of own) endings.push(...(await this.advance(tx, result, changedAt)));
    const stored = endings.flatMap((ending) => ending.stored ?? []);
    if (stored.length > 0 || changedAt.size > 0) await this.recordOrigin(tx);
    await storeAnswers(tx, stored);
    if (endings.length > 0) await this.answerWaiters(tx, endings);
  }

  /** Ends the job, or gives it back for its next page or attempt. */
  private async advance(
    tx: Transaction,
    { job, outcome }: FetchResult,
    changedAt: Map<string, Date>,
  ): Promise<Ending[]> {
    const asked = job.address;
    const goOn = (changes: Partial<FetchJob>) =>
      FETCH_QUEUE.postpone(tx, job, 0, changes).then((): Ending[] => []);
    switch (outcome.kind) {
      case 'outage':
      case 'postponed':
        return goOn({});
      case 'blocked':
        if (job.blocks > 0) await sendJobToBack(tx, job.hash);
        if (job.blocks + 1 < MAX_BLOCKS) return goOn({ blocks: job.blocks + 1 });
        return [{ job, answer: { failure: `${outcome.reason}, ${MAX_BLOCKS} times.` } }];
      case 'refused':
        return [{ job, answer: { failure: outcome.reason, isRefusal: true } }];
      case 'error': {
        const { attempts, isGivenUp } = await FETCH_QUEUE.fail(
          tx,
          job,
          {},
          {
            maxAttempts: outcome.isPermanent ? API_RULES.badRequest.attempts : this.settings.maxAttempts,
            backoff: { baseMs: this.settings.retryBaseSeconds * 1000, maxMs: MAX_BACKOFF_MS },
          },
        );
        log.warn({ ...(await logFieldsOf(tx, job)), attempts }, `A fetch failed. ${outcome.reason}`);
        const answer = { failure: storableText(outcome.reason).slice(0, 500) };
        return isGivenUp ? [{ job: { ...job, attempts }, answer }] : [];
      }
      case 'unavailable':
        if (job.nextPage > 1) return this.endPass(tx, job, job.nextPage - 1, { hasShrunk: true });
        return [{ job, answer: 'unavailable', stored: { asked, isSettledGame: false } }];
      case 'document': {
        const { own, body, pageCount, isSettledGame } = outcome;
        if (job.nextPage < Math.min(pageCount, MAX_PAGES))
          return goOn({ nextPage: job.nextPage + 1, attempts: 0 });
        if (job.nextPage > 1) return this.endPass(tx, job, job.nextPage, { hasShrunk: false });
        if (asked.isCollection) await dropPagesAfter(tx, asked, 1);
        const answer = { sourceUrlHash: own.hash, body, changedAt: changedAt.get(own.hash)! };
        return [{ job, answer, stored: { asked, own, isSettledGame } }];
      }
    }
  }

  /** A collection that moved while it was paged may have hidden an item, so it is paged again. */
  private async endPass(
    tx: Transaction,
    job: ClaimedJob,
    lastPage: number,
    { hasShrunk }: { hasShrunk: boolean },
  ) {
    const asked = job.address;
    await dropPagesAfter(tx, asked, lastPage);
    if (job.passes < MAX_PASSES && (hasShrunk || hasShifted(await readPages(tx, asked.hash, 1, lastPage)))) {
      log.info(await logFieldsOf(tx, job), 'A collection shifted between pages');
      await FETCH_QUEUE.postpone(tx, job, 0, { nextPage: 1, passes: job.passes + 1, attempts: 0 });
      return [];
    }
    return [{ job, answer: 'merged', stored: { asked, own: asked, isSettledGame: false } } satisfies Ending];
  }

  private async answerWaiters(tx: Transaction, endings: Ending[]): Promise<void> {
    const hashOf = ({ job }: Ending) => job.hash;
    const waiters = await endFetchJobs(tx, endings.map(hashOf));
    const requests = waiters.flatMap(({ request }) => request ?? []);
    const runs = await runsOf(tx, requests);
    const merged = await readDocuments(tx, endings.filter(({ answer }) => answer === 'merged').map(hashOf));
    const replies = [];
    for (const ending of endings) {
      const answer = ending.answer === 'merged' ? merged.get(hashOf(ending))! : ending.answer;
      for (const waiter of waiters.filter(({ hash }) => hash === hashOf(ending))) {
        if (waiter.request) replies.push(answerTo(waiter.request, answer, runs.get(waiter.correlationId)));
        if (typeof answer === 'object' && 'failure' in answer)
          await this.keepFailure(tx, waiter, ending.job, answer);
      }
    }
    await this.outbox.publish(tx, replies);
    countAnswers(tx, requests, 'espn');
  }

  private async keepFailure(
    tx: Transaction,
    waiter: FetchWaiter,
    job: ClaimedJob,
    { failure: reason, isRefusal }: Failure,
  ): Promise<void> {
    const { correlationId, listingOfTier, request } = waiter;
    if (!request) {
      return addListingFailure(tx, { runId: correlationId, tier: listingOfTier!, uri: job.uri, reason });
    }
    // Nothing is wrong with the message, and the run says why it failed.
    if (isRefusal) return;
    const { routingKey, subject, body } = message(
      SeasonEvents.documentRequested,
      request.document,
      request.cause,
    );
    const queue = SeasonQueues.documentsToFetch.name;
    await this.deadLetters.add(tx, {
      queue,
      routingKey,
      correlationId,
      subject,
      body,
      reason,
      attempts: job.attempts,
    });
  }

  private async pause(
    tx: Transaction,
    job: ClaimedJob,
    block: { reason: string; pauseMs?: number; isSiteOnly?: boolean },
  ): Promise<void> {
    const pauseMs = block.pauseMs ?? this.settings.blockPauseSeconds * 1000;
    const host = block.isSiteOnly ? this.settings.sitePauseKey : this.settings.host;
    await pauseHost(tx, host, { durationMs: pauseMs, cause: 'blocked', reason: block.reason });
    log.warn(
      await logFieldsOf(tx, job),
      `${block.reason}: all replicas leave ${host} alone for ${pauseMs / 1000} s`,
    );
  }

  private async waitOut(
    tx: Transaction,
    { reason, pauseMs }: { reason: string; pauseMs: number },
  ): Promise<void> {
    await pauseHost(tx, this.settings.host, { durationMs: pauseMs, cause: 'outage', reason });
    await refundAttempts(tx);
    log.warn(`ESPN is away, and is tried again in ${Math.ceil(pauseMs / 1000)} s. ${reason}`);
  }

  private async recordOrigin(tx: Transaction): Promise<void> {
    if (this.isOriginRecorded) return;
    await recordOrigin(tx, this.settings.origin);
    tx.afterCommit(() => (this.isOriginRecorded = true));
  }
}
