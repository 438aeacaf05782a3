import { Injectable } from '@nestjs/common';
import { Database } from '@sluice/platform/database';
import { listPausedHosts, reserveSlots } from '@sluice/platform/pacing';
import { API_RULES } from '@sluice/platform/retries';
import { backoffMs } from '@sluice/platform/work';
import { type Address, addressIn, EspnSettings, scoreboardAddress } from '@sluice/seasons/espn';
import { setTimeout as sleep } from 'node:timers/promises';
import { EspnClient } from './espn-client.js';
import { type Outcome, POSTPONED } from './read-response.js';
import type { ClaimedJob } from './result-recorder.js';

const FAILURES_BEFORE_PROBE = 3;
const MAX_PAUSE_MS = API_RULES.outage.pause.maxMs;

/**
 * Tells a document that fails from an ESPN that is away. After a few failures in a row, and before any document is
 * given up, it asks for one that ESPN always has. If that fails too, the failures are the host's.
 */
@Injectable()
export class OutageDetector {
  private failuresInRow = 0;
  private failedProbes = 0;
  private probing?: Promise<Outcome | undefined>;

  constructor(
    private readonly database: Database,
    private readonly settings: EspnSettings,
    private readonly client: EspnClient,
  ) {}

  /** While true, the next slot is the probe's. */
  get isProbing(): boolean {
    return this.probing !== undefined;
  }

  /** The outcome as it is, or what takes its place when the job is not to blame. */
  async judge(job: ClaimedJob, outcome: Outcome, signal: AbortSignal): Promise<Outcome> {
    if (outcome.kind === 'document' || outcome.kind === 'unavailable')
      this.failuresInRow = this.failedProbes = 0;
    if (outcome.kind !== 'error' || outcome.isPermanent) return outcome;
    const isLastAttempt = job.attempts + 1 >= this.settings.maxAttempts;
    if (++this.failuresInRow < FAILURES_BEFORE_PROBE && !isLastAttempt) return outcome;
    this.probing ??= this.probe(job.address, signal)
      .catch(() => POSTPONED)
      .finally(() => (this.probing = undefined));
    return (await this.probing) ?? outcome;
  }

  private async probe(failed: Address, signal: AbortSignal): Promise<Outcome | undefined> {
    if (!(await this.waitForSlot(signal))) return POSTPONED;
    // A scoreboard may fail because the origin has no site API at all, which must not hold up the core API.
    const alwaysThere =
      failed.documentType === 'EventSummary'
        ? scoreboardAddress(failed.sport, {})
        : addressIn(failed.sport, '');
    const answer = await this.client.probe(alwaysThere, signal);
    if (answer.kind === 'blocked' || answer.kind === 'postponed') return answer;
    if (answer.kind === 'error') {
      const policy = {
        baseMs: Math.min(this.settings.retryBaseSeconds * 1000, MAX_PAUSE_MS),
        maxMs: MAX_PAUSE_MS,
      };
      return { kind: 'outage', reason: answer.reason, pauseMs: backoffMs(++this.failedProbes, policy) };
    }
    // A job that failed just as an outage ended is not to blame either.
    const wasAway = this.failedProbes > 0;
    this.failuresInRow = this.failedProbes = 0;
    return wasAway ? POSTPONED : undefined;
  }

  /** False if ESPN is paused already. */
  private async waitForSlot(signal: AbortSignal): Promise<boolean> {
    while ((await listPausedHosts(this.database, [this.settings.host])).length === 0) {
      const {
        slots: [slot],
        restMs,
      } = await this.database.transaction((tx) =>
        reserveSlots(tx, this.settings.pace, async () => ['probe']),
      );
      await sleep(Math.max(0, slot ? slot.slotAt - performance.now() : restMs!), undefined, { signal });
      if (slot) return true;
    }
    return false;
  }
}
