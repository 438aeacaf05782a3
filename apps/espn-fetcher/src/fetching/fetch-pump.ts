import {
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { Database } from '@sluice/platform/database';
import { lockHostPace, reserveHostTime } from '@sluice/platform/pacing';
import { WorkLoop } from '@sluice/platform/work';
import { assertOrigin } from '@sluice/seasons';
import { EspnSettings } from '@sluice/seasons/espn';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { FetcherSignals } from '../fetcher-signals.js';
import { EspnClient } from './espn-client.js';
import { claimJobs, type FetchJob, LEASE_MS, renewLeases } from './fetch-jobs.js';
import type { Outcome } from './read-response.js';
import { type FetchResult, ResultRecorder } from './result-recorder.js';

/** Claimed and not yet committed. It bounds what a kill makes anyone fetch again. */
const MAX_IN_HAND = 64;
/** How long an answer waits for others that are on their way, so that they share a transaction. */
const LINGER_MS = 60;
/** Slots are reserved this far ahead, so that the database's latency costs none. */
const LOOKAHEAD_MS = 200;
/** Keeps the jitter of timers and networks from putting one request too many into a second. */
const GAP_MARGIN = 1.01;
const IDLE_POLL_MS = 500;
/** A job that this replica queues wakes it at once. The poll finds another replica's. */
const EMPTY_POLL_MS = 2000;
const DRAIN_MS = 5000;

/** Sends queued jobs to ESPN in the slots that the shared pace gives, and records what comes back. */
@Injectable()
export class FetchPump implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  private readonly leaseId = randomUUID();
  private readonly gapMs: number;
  private readonly inHand = new Map<string, Promise<void>>();
  private readonly results: FetchResult[] = [];
  private readonly shutdown = new AbortController();
  private firstResultAt = 0;
  private holdUntil = 0;
  private lastSentAt = -Infinity;
  private isStopping = false;

  private readonly claimer = new WorkLoop('Claiming ESPN requests', () => this.claim());
  private readonly recorder = new WorkLoop("Recording ESPN's answers", () => this.record());
  private readonly renewer = new WorkLoop('Renewing leases', async () => {
    if (this.inHand.size > 0) await renewLeases(this.database, this.leaseId, [...this.inHand.keys()]);
    return LEASE_MS / 4;
  });

  constructor(
    private readonly database: Database,
    private readonly settings: EspnSettings,
    private readonly client: EspnClient,
    private readonly resultRecorder: ResultRecorder,
    private readonly signals: FetcherSignals,
  ) {
    this.gapMs = (GAP_MARGIN * 1000) / settings.requestsPerSecond;
    setMaxListeners(MAX_IN_HAND + 1, this.shutdown.signal);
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
    const room = MAX_IN_HAND - this.inHand.size;
    if (room === 0) return Infinity;
    if (performance.now() < this.holdUntil) return this.holdUntil - performance.now();
    const { host } = this.settings;
    const [queue] = await this.database.query<{ hasJobs: boolean }>(
      'SELECT (SELECT min(hash) FROM fetch_jobs) IS NOT NULL AS "hasJobs"',
    );
    if (!queue?.hasJobs) return EMPTY_POLL_MS;

    const { jobs, firstSlotAt, restMs } = await this.database.transaction(async (tx) => {
      const { nextSlotInMs, pausedForMs } = await lockHostPace(tx, host);
      // A pause is read again now and then, since an operator may lift it.
      if (pausedForMs > 0) return { restMs: Math.min(pausedForMs, 10 * IDLE_POLL_MS) };
      if (nextSlotInMs > LOOKAHEAD_MS) return { restMs: nextSlotInMs - 0.75 * LOOKAHEAD_MS };
      const slots = Math.min(room, 1 + Math.floor((LOOKAHEAD_MS - nextSlotInMs) / this.gapMs));
      const claimed = await claimJobs(tx, this.leaseId, slots, [...this.inHand.keys()]);
      if (claimed.length === 0) return { restMs: IDLE_POLL_MS };
      const spanMs = claimed.length * this.gapMs;
      const startsInMs = await reserveHostTime(tx, host, spanMs);
      return {
        jobs: claimed,
        firstSlotAt: performance.now() + startsInMs,
        restMs: startsInMs + spanMs - LOOKAHEAD_MS / 2,
      };
    });
    jobs?.forEach((job, index) =>
      this.inHand.set(job.address.hash, this.run(job, firstSlotAt + index * this.gapMs)),
    );
    return restMs;
  }

  private async run(job: FetchJob, slotAt: number): Promise<void> {
    const outcome = await this.fetchInSlot(job, slotAt);
    // The pause reaches the database a moment later; this replica stops at once.
    if (outcome.kind === 'blocked') this.holdFor(Math.min(2 * LOOKAHEAD_MS, outcome.pauseMs ?? Infinity));
    if (outcome.kind === 'postponed') this.holdFor(outcome.delayMs);
    if (this.results.push({ job, outcome }) === 1) this.firstResultAt = performance.now();
    this.recorder.wake();
  }

  private async fetchInSlot(job: FetchJob, slotAt: number): Promise<Outcome> {
    do await sleep(Math.max(0, slotAt - performance.now()));
    while (performance.now() < slotAt);
    const now = performance.now();
    // After a stall, slots that have gone by are given up, since using them all at once would be a burst.
    const isCrowded = now - slotAt > Math.max(this.gapMs / 4, 50) && now - this.lastSentAt < this.gapMs;
    const isTooLate = this.gapMs > LOOKAHEAD_MS && now - slotAt > this.gapMs / 4;
    if (this.isStopping || now < this.holdUntil || (isCrowded && this.gapMs >= 2) || isTooLate) {
      return { kind: 'postponed', delayMs: 0 };
    }
    this.lastSentAt = now;
    return this.client.fetch(job.address, job.page, this.shutdown.signal);
  }

  private holdFor(ms: number): void {
    this.holdUntil = Math.max(this.holdUntil, performance.now() + ms);
  }

  /** Commits all that has arrived in one transaction. If that fails, the answers are kept for the next try. */
  private async record(): Promise<number> {
    const batch = [...this.results];
    if (batch.length === 0) return Infinity;
    const lingerMs = this.firstResultAt + LINGER_MS - performance.now();
    if (lingerMs > 0 && batch.length < Math.min(this.inHand.size, MAX_IN_HAND / 2)) return lingerMs;
    await this.database.transaction((tx) => this.resultRecorder.record(tx, this.leaseId, batch));
    this.results.splice(0, batch.length);
    this.firstResultAt = performance.now();
    for (const { job } of batch) this.inHand.delete(job.address.hash);
    this.claimer.wake();
    this.signals.emit('tiersMayAdvance');
    return 0;
  }
}
