import {
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { Database, type Transaction } from '@sluice/platform/database';
import { ConflictError, describeError } from '@sluice/platform/errors';
import { listPausedHosts, LOOKAHEAD_MS, reserveSlots } from '@sluice/platform/pacing';
import { isolateFailures, WorkLoop } from '@sluice/platform/work';
import { assertOrigin } from '@sluice/seasons/documents';
import { addressOf, type Api, EspnSettings } from '@sluice/seasons/espn';
import { claimFetchJobs, FETCH_LEASE_MS, FETCH_QUEUE, hasFetchJobs } from '@sluice/seasons/runs';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { FetcherSignals } from '../fetcher-signals.js';
import { EspnClient } from './espn-client.js';
import { OutageDetector } from './outage-detector.js';
import { type Outcome, POSTPONED } from './read-response.js';
import { RefusalDetector } from './refusal-detector.js';
import { type ClaimedJob, type FetchResult, ResultRecorder } from './result-recorder.js';

/** Claimed and not yet committed. It bounds what a kill makes anyone fetch again. */
const MAX_IN_HAND = 64;
/** The site API's documents are up to a megabyte each, so fewer of them are held. */
const MAX_SITE_IN_HAND = 12;
/** How long an answer waits for others that are on their way, so that they share a transaction. */
const LINGER_MS = 60;

const APIS: Api[] = ['core', 'site'];
const IDLE_POLL_MS = 500;
/** A job that this replica queues wakes it at once. The poll finds another replica's. */
const EMPTY_POLL_MS = 2000;
const DRAIN_MS = 5000;

/** A value that PostgreSQL refuses will be refused again. A timeout or the like gets the job's other attempts. */
function unstorable(error: unknown): Outcome {
  // The wrong origin is the operator's to fix, and no document's fault.
  if (error instanceof ConflictError) throw error;
  const isPermanent = /^(22|23|54)/.test(String((error as { code?: unknown }).code));
  return { kind: 'error', reason: `ESPN's answer could not be stored: ${describeError(error)}`, isPermanent };
}

/**
 * Sends queued jobs to ESPN in the slots that the shared pace gives, and records what comes back. A job stays
 * leased from its claim until its answer is committed, so a kill loses nothing and costs only the requests in hand.
 */
@Injectable()
export class FetchLoop implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  private readonly leaseId = randomUUID();
  private readonly gapMs: number;
  private readonly inHand = new Map<string, Promise<void>>();
  private readonly results: FetchResult[] = [];
  private readonly shutdown = new AbortController();
  private firstResultAt = 0;
  private holdUntil = 0;
  private lastSentAt = -Infinity;
  private isStopping = false;
  private isReadingSite = false;

  private readonly claimer = new WorkLoop('Claiming ESPN requests', () => this.claim());
  private readonly recorder = new WorkLoop("Recording ESPN's answers", () => this.record());
  private readonly renewer = new WorkLoop('Renewing leases', async () => {
    if (this.inHand.size > 0) await FETCH_QUEUE.renew(this.database, this.leaseId, [...this.inHand.keys()]);
    return FETCH_LEASE_MS / 4;
  });

  constructor(
    private readonly database: Database,
    private readonly settings: EspnSettings,
    private readonly client: EspnClient,
    private readonly outages: OutageDetector,
    private readonly refusals: RefusalDetector,
    private readonly resultRecorder: ResultRecorder,
    private readonly signals: FetcherSignals,
  ) {
    this.gapMs = settings.pace.gapMs;
    setMaxListeners(MAX_IN_HAND + 2, this.shutdown.signal);
  }

  onModuleInit(): Promise<void> {
    return assertOrigin(this.database, this.settings.origin);
  }

  onApplicationBootstrap(): void {
    this.signals.on('jobsQueued', () => this.claimer.wake());
    for (const loop of [this.claimer, this.recorder, this.renewer]) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await this.claimer.stop();
    const impatience = setTimeout(() => this.shutdown.abort(), DRAIN_MS);
    await Promise.all(this.inHand.values());
    clearTimeout(impatience);
    await Promise.all([this.recorder.stop(), this.renewer.stop()]);
    // If this fails the leases run out, and the jobs are fetched again.
    await this.record().catch(() => undefined);
    await this.client.close();
  }

  private async claim(): Promise<number> {
    const capacity = (this.isReadingSite ? MAX_SITE_IN_HAND : MAX_IN_HAND) - this.inHand.size;
    if (capacity <= 0 || this.outages.isProbing) return Infinity;
    if (performance.now() < this.holdUntil) return this.holdUntil - performance.now();
    if (!(await hasFetchJobs(this.database))) return EMPTY_POLL_MS;
    if (await this.failRefusedJobs()) return 0;
    const apis = await this.openApis();
    const { slots, restMs = IDLE_POLL_MS } = await this.database.transaction((tx) =>
      reserveSlots(tx, this.settings.pace, (limit) => this.claimJobs(tx, apis, Math.min(capacity, limit))),
    );
    for (const { job, slotAt } of slots) {
      this.isReadingSite = job.address.api === 'site';
      this.inHand.set(job.hash, this.run(job, slotAt));
    }
    return restMs;
  }

  private async claimJobs(tx: Transaction, apis: Api[], limit: number): Promise<ClaimedJob[]> {
    const jobs = await claimFetchJobs(tx, this.leaseId, { limit, except: [...this.inHand.keys()], apis });
    return jobs.map((job) => ({ ...job, address: addressOf(job.uri)! }));
  }

  private async openApis(): Promise<Api[]> {
    const sitePauses = await listPausedHosts(this.database, [this.settings.sitePauseKey]);
    return APIS.filter((api) => !this.refusals.isWaiting(api) && (api === 'core' || sitePauses.length === 0));
  }

  /** The jobs of an API that refuses this client fail with no request, and so take no slot. */
  private async failRefusedJobs(): Promise<boolean> {
    for (const api of APIS) {
      const outcome = this.refusals.refusalBy(api);
      if (!outcome) continue;
      const jobs = await this.database.transaction((tx) => this.claimJobs(tx, [api], MAX_IN_HAND));
      for (const job of jobs) {
        this.inHand.set(job.hash, Promise.resolve());
        this.keep({ job, outcome });
      }
      if (jobs.length > 0) return true;
    }
    return false;
  }

  private async run(job: ClaimedJob, slotAt: number): Promise<void> {
    const fetched = await this.outages.judge(job, await this.fetchInSlot(job, slotAt), this.shutdown.signal);
    const outcome = await this.refusals.judge(job.address.api, fetched);
    // The pause reaches the database a moment later; this replica stops at once.
    if ((outcome.kind === 'blocked' && !outcome.isSiteOnly) || outcome.kind === 'outage')
      this.holdFor(Math.min(2 * LOOKAHEAD_MS, outcome.pauseMs ?? Infinity));
    if (outcome.kind === 'postponed') this.holdFor(outcome.delayMs);
    this.keep({ job, outcome });
  }

  private keep(result: FetchResult): void {
    if (this.results.length === 0) this.firstResultAt = performance.now();
    this.results.push(result);
    this.recorder.wake();
  }

  private async fetchInSlot(job: ClaimedJob, slotAt: number): Promise<Outcome> {
    do await sleep(Math.max(0, slotAt - performance.now()));
    while (performance.now() < slotAt);
    const now = performance.now();
    // After a stall, slots that have gone by are given up, since using them all at once would be a burst.
    const isCrowded = now - slotAt > Math.max(this.gapMs / 4, 50) && now - this.lastSentAt < this.gapMs;
    const isTooLate = this.gapMs > LOOKAHEAD_MS && now - slotAt > this.gapMs / 4;
    const isHeld = this.isStopping || now < this.holdUntil || this.refusals.isWaiting(job.address.api);
    if (isHeld || (isCrowded && this.gapMs >= 2) || isTooLate) return POSTPONED;
    this.lastSentAt = now;
    return this.client.fetch(job.address, job.nextPage, this.shutdown.signal);
  }

  private holdFor(ms: number): void {
    this.holdUntil = Math.max(this.holdUntil, performance.now() + ms);
  }

  /** Commits all that has arrived in one transaction. While the database is away, the answers are kept. */
  private async record(): Promise<number> {
    const batch = [...this.results];
    if (batch.length === 0) return Infinity;
    const lingerMs = this.firstResultAt + LINGER_MS - performance.now();
    if (lingerMs > 0 && batch.length < Math.min(this.inHand.size, MAX_IN_HAND / 2)) return lingerMs;
    const commit = (results: FetchResult[]) =>
      this.database.transaction((tx) => this.resultRecorder.record(tx, this.leaseId, results));
    await isolateFailures(batch, commit, ({ job }, error) => commit([{ job, outcome: unstorable(error) }]));
    this.results.splice(0, batch.length);
    this.firstResultAt = performance.now();
    for (const { job } of batch) this.inHand.delete(job.hash);
    this.claimer.wake();
    this.signals.emit('tiersMayAdvance');
    return 0;
  }
}
