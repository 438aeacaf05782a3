// Every request to an archive passes here. All datasets and replicas share one pace for it, and one pause.
import type { Database } from '@sluice/platform/database';
import { describeError, SluiceError } from '@sluice/platform/errors';
import { type HttpClient, type HttpRequest, type HttpResponse, retryAfterMs } from '@sluice/platform/http';
import { listPausedHosts, pauseHost, reserveSlots } from '@sluice/platform/pacing';
import { ARCHIVE_RULES, isAnswer } from '@sluice/platform/retries';
import { log } from '@sluice/platform/telemetry';
import { backoffMs } from '@sluice/platform/work';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { ArchiveEndpoint } from './archive-settings.js';

/** An index may search for a minute before it gives up with a 504. */
const INDEX_LIMITS = { timeoutMs: 120_000, maxBytes: 64 << 20, maxDecodedBytes: 64 << 20 };
const MAX_FAILURES_REMEMBERED = 10_000;

/** The archive's state, and no fault of the work in hand, which spends no attempt. */
export class ArchivePausedError extends Error {}

export type RequestKind = 'index' | 'replay';

/** An answer that tells of the archive's own state. */
export interface Trouble {
  rule: 'rest' | 'outage';
  /** Such as "HTTP 502". */
  answer: string;
}

/** The trouble that a status means, when the archive gives it on its own behalf. */
export function troubleOfStatus({ status, headers }: HttpResponse): Trouble | undefined {
  const rule = (['rest', 'outage'] as const).find((name) => isAnswer(ARCHIVE_RULES[name], status));
  const target = headers.location ? ` to ${headers.location.slice(0, 100)}` : '';
  return rule && { rule, answer: `HTTP ${status}${target}` };
}

export interface Sender {
  readonly endpoint: ArchiveEndpoint;
  /** Throws `ArchivePausedError` for an answer in which `troubleIn` finds any. */
  send(
    kind: RequestKind,
    request: HttpRequest & { signal: AbortSignal },
    troubleIn: (response: HttpResponse) => Trouble | undefined,
  ): Promise<HttpResponse>;
}

const keyOf = ({ url, headers }: HttpRequest) => `${url} ${headers?.range ?? ''}`;

export class ArchiveSender implements Sender {
  private readonly oneAtATime = { index: pLimit(1), replay: pLimit(1) };
  private pausesInRow = 0;
  private pausedUntil = 0;
  private lastSentAt = -Infinity;
  /** When each request last met an outage, and when the last request of each kind that went well was sent. */
  private readonly failedAt = new Map<string, number>();
  private readonly answeredAt = { index: -Infinity, replay: -Infinity };

  constructor(
    private readonly database: Database,
    private readonly http: HttpClient,
    readonly endpoint: ArchiveEndpoint,
  ) {}

  async send(...[kind, request, troubleIn]: Parameters<Sender['send']>): Promise<HttpResponse> {
    const { title } = this.endpoint;
    await this.oneAtATime[kind](() => this.awaitSlot(kind, request.signal));
    const sentAt = performance.now();
    let response: HttpResponse;
    try {
      response = await this.http.request({ ...(kind === 'index' && INDEX_LIMITS), ...request });
    } catch (error) {
      if (!isAnswer(ARCHIVE_RULES.outage, error)) throw error;
      return this.meetOutage(kind, request, `${title} does not answer: ${describeError(error)}`);
    }
    const trouble = troubleIn(response);
    if (trouble?.rule === 'outage')
      return this.meetOutage(kind, request, `${title} is offline: it answered with ${trouble.answer}`);
    if (trouble) {
      const askedMs = retryAfterMs(response.headers['retry-after'], Date.now());
      return this.pause('rest', `${title} asked for a rest with ${trouble.answer}`, askedMs);
    }
    this.answeredAt[kind] = Math.max(this.answeredAt[kind], sentAt);
    this.failedAt.delete(keyOf(request));
    if (performance.now() > this.pausedUntil) this.pausesInRow = 0;
    return response;
  }

  /** A request that fails again after others have gone well is at fault itself, and must not hold up the archive for ever. */
  private async meetOutage(kind: RequestKind, request: HttpRequest, reason: string): Promise<never> {
    const hasFailedAlone = (this.failedAt.get(keyOf(request)) ?? Infinity) < this.answeredAt[kind];
    if (this.failedAt.size >= MAX_FAILURES_REMEMBERED) this.failedAt.clear();
    this.failedAt.set(keyOf(request), performance.now());
    if (hasFailedAlone) throw new SluiceError(reason);
    return this.pause('outage', reason);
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

  private async pause(rule: Trouble['rule'], reason: string, askedMs?: number | null): Promise<never> {
    // Requests that were in flight together fail together, and count once.
    if (performance.now() >= this.pausedUntil) this.pausesInRow++;
    const cause = rule === 'rest' ? 'retry_after' : 'outage';
    const durationMs =
      askedMs || this.endpoint.paceFactor * backoffMs(this.pausesInRow, ARCHIVE_RULES[rule].pause);
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + durationMs);
    await pauseHost(this.database, this.endpoint.host, { durationMs, cause, reason });
    log.warn(`${reason}. All requests to it pause for ${Math.ceil(durationMs / 1000)} s.`);
    throw new ArchivePausedError(reason);
  }
}
