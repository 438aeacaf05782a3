// Every request to an archive passes here. All datasets and replicas share one pace for it, and one pause.
import type { Database } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import {
  type HttpClient,
  HttpError,
  type HttpRequest,
  type HttpResponse,
  retryAfterMs,
} from '@sluice/platform/http';
import { listPausedHosts, type PauseCause, pauseHost, reserveSlots } from '@sluice/platform/pacing';
import { log } from '@sluice/platform/telemetry';
import { backoffMs } from '@sluice/platform/work';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { ArchiveEndpoint } from './archive-settings.js';

const MAX_PAUSE_MS = 3_600_000;
/** An index may search for a minute before it gives up with a 504. */
const INDEX_LIMITS = { timeoutMs: 120_000, maxBytes: 64 << 20, maxDecodedBytes: 64 << 20 };
const UNREACHABLE = ['dns', 'refused', 'tls', 'proxy', 'network'];

/** The archive's state, and no fault of the work in hand, which spends no attempt. */
export class ArchivePausedError extends Error {}

export type RequestKind = 'index' | 'replay';

export interface Sender {
  readonly endpoint: ArchiveEndpoint;
  /** `isOverloaded` knows the answers by which this archive asks for a rest. */
  send(
    kind: RequestKind,
    request: HttpRequest & { signal: AbortSignal },
    isOverloaded: (response: HttpResponse) => boolean,
  ): Promise<HttpResponse>;
}

export class ArchiveSender implements Sender {
  private readonly oneAtATime = { index: pLimit(1), replay: pLimit(1) };
  private pausesInRow = 0;
  private pausedUntil = 0;
  private lastSentAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly http: HttpClient,
    readonly endpoint: ArchiveEndpoint,
  ) {}

  async send(...[kind, request, isOverloaded]: Parameters<Sender['send']>): Promise<HttpResponse> {
    const { title, pauseMs } = this.endpoint;
    await this.oneAtATime[kind](() => this.awaitSlot(kind, request.signal));
    let response: HttpResponse;
    try {
      response = await this.http.request({ ...(kind === 'index' && INDEX_LIMITS), ...request });
    } catch (error) {
      if (!(error instanceof HttpError) || !UNREACHABLE.includes(error.kind)) throw error;
      return this.pause('outage', pauseMs / 12, `${title} does not answer: ${describeError(error)}`);
    }
    if (isOverloaded(response)) {
      const askedMs = retryAfterMs(response.headers['retry-after'], Date.now());
      return this.pause(
        'retry_after',
        pauseMs,
        `${title} asked for a rest with HTTP ${response.status}`,
        askedMs,
      );
    }
    if (performance.now() > this.pausedUntil) this.pausesInRow = 0;
    return response;
  }

  /** An index request counts against the archive's pace, and against the slower one of its index. */
  private async awaitSlot(kind: RequestKind, stop: AbortSignal): Promise<void> {
    const { host, indexGapMs, replayGapMs } = this.endpoint;
    if (kind === 'index') await this.awaitSlotOf(`${host}/index`, indexGapMs + replayGapMs, stop);
    await this.awaitSlotOf(host, replayGapMs, stop);
    // A slot that came late must not crowd the next.
    await sleep(Math.max(0, this.lastSentAt + replayGapMs - performance.now()), undefined, { signal: stop });
    await this.assertNotPaused();
    this.lastSentAt = performance.now();
  }

  private async awaitSlotOf(host: string, gapMs: number, stop: AbortSignal): Promise<void> {
    for (;;) {
      const { slots, restMs } = await this.database.transaction((tx) =>
        reserveSlots(tx, { host, gapMs }, async () => ['one']),
      );
      if (!slots[0]) await this.assertNotPaused();
      await sleep(Math.max(0, slots[0] ? slots[0].slotAt - performance.now() : restMs!), undefined, {
        signal: stop,
      });
      if (slots[0]) return;
    }
  }

  private async assertNotPaused(): Promise<void> {
    const [pause] = await listPausedHosts(this.database, [this.endpoint.host]);
    if (pause || performance.now() < this.pausedUntil)
      throw new ArchivePausedError(pause?.reason ?? 'paused');
  }

  private async pause(
    cause: PauseCause,
    baseMs: number,
    reason: string,
    askedMs?: number | null,
  ): Promise<never> {
    // Requests that were in flight together fail together, and count once.
    if (performance.now() >= this.pausedUntil) this.pausesInRow++;
    const durationMs =
      askedMs || backoffMs(this.pausesInRow, { baseMs, maxMs: Math.max(baseMs, MAX_PAUSE_MS) });
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + durationMs);
    await pauseHost(this.database, this.endpoint.host, { durationMs, cause, reason });
    log.warn(`${reason}. All requests to it pause for ${Math.ceil(durationMs / 1000)} s.`);
    throw new ArchivePausedError(reason);
  }
}
