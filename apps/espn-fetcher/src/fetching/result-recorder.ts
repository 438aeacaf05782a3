import { Injectable } from '@nestjs/common';
import { type RunTier, SeasonEvents, SeasonQueues } from '@sluice/contracts';
import { storableText, type Transaction } from '@sluice/platform/database';
import { DeadLetters, message, Outbox } from '@sluice/platform/messaging';
import { pauseHost } from '@sluice/platform/pacing';
import { log } from '@sluice/platform/telemetry';
import { backoffMs } from '@sluice/platform/work';
import { assertOrigin, lockFetches, readDocuments, readPages } from '@sluice/seasons';
import { EspnSettings, hasShifted, MAX_PAGES } from '@sluice/seasons/espn';
import {
  type Answer,
  answerTo,
  countAnswers,
  type PendingRequest,
  runsOf,
} from '../requests/request-desk.js';
import { type FetchJob, releaseJob } from './fetch-jobs.js';
import type { Outcome } from './read-response.js';
import { dropPagesAfter, type NewAnswer, storeAnswers, storeDocuments } from './store-writes.js';

export interface FetchResult {
  job: FetchJob;
  outcome: Outcome;
}

interface Waiter {
  hash: string;
  correlationId: string;
  listingOfTier: RunTier | null;
  request: PendingRequest | null;
}

/** How a job ended. `merged` is a collection whose pages must be read back from the store. */
type Ending = { job: FetchJob; answer: Answer | 'merged'; stored?: NewAnswer };

const MAX_PASSES = 4;
const MAX_BACKOFF_MS = 300_000;
// A blocked job goes to the back of the queue, so only an address that ESPN always refuses gets this far.
const MAX_BLOCKS = 12;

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
    const leased = await tx.query<{ hash: string }>(
      'SELECT hash FROM fetch_jobs WHERE hash = ANY($1) AND lease_id = $2 FOR UPDATE',
      [results.map(({ job }) => job.address.hash), leaseId],
    );
    for (const { outcome, job } of results)
      if (outcome.kind === 'blocked') await this.pause(tx, job, outcome);
    // A job that was cancelled, or that another replica has taken over, is no longer ours to settle.
    const own = results.filter(({ job }) => leased.some(({ hash }) => hash === job.address.hash));
    const changedAt = await storeDocuments(
      tx,
      own.flatMap(({ job, outcome }) => {
        if (outcome.kind !== 'document') return [];
        const seasonYear = outcome.seasonYear ?? (job.address.ids.event ? job.seasonYear : null);
        return [{ ...outcome, seasonYear, page: job.address.isCollection ? job.page : 0 }];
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
    const goOn = (update: Parameters<typeof releaseJob>[2]) =>
      releaseJob(tx, job, update).then((): Ending[] => []);
    switch (outcome.kind) {
      case 'postponed':
        return goOn({});
      case 'blocked':
        if (job.blocks + 1 < MAX_BLOCKS) return goOn({ blocks: job.blocks + 1, goesToBack: job.blocks > 0 });
        return [{ job, answer: { failure: `${outcome.reason}, ${MAX_BLOCKS} times.` } }];
      case 'error': {
        const attempts = job.attempts + 1;
        log.warn(
          { correlationId: job.correlationId, uri: asked.uri, attempts },
          `A fetch failed. ${outcome.reason}`,
        );
        if (outcome.isPermanent || attempts >= this.settings.maxAttempts) {
          return [
            { job: { ...job, attempts }, answer: { failure: storableText(outcome.reason).slice(0, 500) } },
          ];
        }
        const policy = { baseMs: this.settings.retryBaseSeconds * 1000, maxMs: MAX_BACKOFF_MS };
        return goOn({ attempts, delayMs: backoffMs(attempts, policy) });
      }
      case 'unavailable':
        if (job.page > 1) return this.endPass(tx, job, job.page - 1, { hasShrunk: true });
        return [{ job, answer: 'unavailable', stored: { asked, isFinishedGame: false } }];
      case 'document': {
        const { own, body, pageCount, isFinishedGame } = outcome;
        if (job.page < Math.min(pageCount, MAX_PAGES)) return goOn({ page: job.page + 1, attempts: 0 });
        if (job.page > 1) return this.endPass(tx, job, job.page, { hasShrunk: false });
        if (asked.isCollection) await dropPagesAfter(tx, asked, 1);
        const answer = { sourceUrlHash: own.hash, body, changedAt: changedAt.get(own.hash)! };
        return [{ job, answer, stored: { asked, own, isFinishedGame } }];
      }
    }
  }

  /** A collection that moved while it was paged may have hidden an item, so it is paged again. */
  private async endPass(
    tx: Transaction,
    job: FetchJob,
    lastPage: number,
    { hasShrunk }: { hasShrunk: boolean },
  ) {
    const asked = job.address;
    await dropPagesAfter(tx, asked, lastPage);
    if (job.passes < MAX_PASSES && (hasShrunk || hasShifted(await readPages(tx, asked.hash, 1, lastPage)))) {
      log.info({ correlationId: job.correlationId, uri: asked.uri }, 'A collection shifted between pages');
      await releaseJob(tx, job, { page: 1, passes: job.passes + 1, attempts: 0 });
      return [];
    }
    return [{ job, answer: 'merged', stored: { asked, own: asked, isFinishedGame: false } } satisfies Ending];
  }

  private async answerWaiters(tx: Transaction, endings: Ending[]): Promise<void> {
    const hashOf = ({ job }: Ending) => job.address.hash;
    const waiters = await tx.query<Waiter>(
      `WITH ended AS (DELETE FROM fetch_jobs WHERE hash = ANY($1))
       DELETE FROM fetch_waiters WHERE hash = ANY($1)
       RETURNING hash, correlation_id AS "correlationId", listing_of_tier AS "listingOfTier", request`,
      [endings.map(hashOf)],
    );
    const requests = waiters.flatMap(({ request }) => request ?? []);
    const runs = await runsOf(tx, requests);
    const merged = await readDocuments(tx, endings.filter(({ answer }) => answer === 'merged').map(hashOf));
    const replies = [];
    for (const ending of endings) {
      const answer = ending.answer === 'merged' ? merged.get(hashOf(ending))! : ending.answer;
      for (const waiter of waiters.filter(({ hash }) => hash === hashOf(ending))) {
        if (waiter.request) replies.push(answerTo(waiter.request, answer, runs.get(waiter.correlationId)));
        if (typeof answer === 'object' && 'failure' in answer)
          await this.keepFailure(tx, waiter, ending.job, answer.failure);
      }
    }
    await this.outbox.publish(tx, replies);
    countAnswers(tx, requests, 'espn');
  }

  private async keepFailure(tx: Transaction, waiter: Waiter, job: FetchJob, reason: string): Promise<void> {
    const { correlationId, listingOfTier, request } = waiter;
    if (!request) {
      const failure = [correlationId, listingOfTier, job.address.uri, reason];
      await tx.query('INSERT INTO listing_failures VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING', failure);
      return;
    }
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
    job: FetchJob,
    block: { reason: string; pauseMs?: number },
  ): Promise<void> {
    const pauseMs = block.pauseMs ?? this.settings.blockPauseSeconds * 1000;
    await pauseHost(tx, this.settings.host, { durationMs: pauseMs, cause: 'blocked', reason: block.reason });
    log.warn(
      { correlationId: job.correlationId },
      `${block.reason}: all replicas pause for ${pauseMs / 1000} s`,
    );
  }

  private async recordOrigin(tx: Transaction): Promise<void> {
    if (this.isOriginRecorded) return;
    await tx.query('INSERT INTO espn_origin (origin) VALUES ($1) ON CONFLICT DO NOTHING', [
      this.settings.origin,
    ]);
    await assertOrigin(tx, this.settings.origin);
    tx.afterCommit(() => (this.isOriginRecorded = true));
  }
}
