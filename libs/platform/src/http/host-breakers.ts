import { EventEmitter } from 'node:events';
import CircuitBreaker from 'opossum';
import { CircuitOpenError, HttpError } from './http-error.js';

export interface BreakerOptions {
  /** Requests in the last minute before a breaker may open. Default 10. */
  minRequests?: number;
  /** The share of them that must fail. Default 80. */
  failurePercent?: number;
  /** How long a breaker stays open before one request is tried. Default 15,000. */
  resetMs?: number;
}

const BUCKETS = 4;
const BUCKET_MS = 15_000;

/** Carries a 5xx through the breaker as a failure, so that it counts and still reaches the caller. */
class ServerFailure extends Error {
  constructor(readonly response: unknown) {
    super('server failure');
  }
}

interface Entry {
  breaker: CircuitBreaker<[() => Promise<unknown>]>;
  idleBuckets: number;
}

/** A circuit breaker for each host in use. They share one timer, and idle ones are dropped. */
export class HostBreakers {
  private readonly entries = new Map<string, Entry>();
  private readonly clock = new EventEmitter().setMaxListeners(0);
  private readonly timer = setInterval(() => this.rotate(), BUCKET_MS).unref();
  private readonly options: Required<BreakerOptions>;

  constructor(options: BreakerOptions = {}) {
    this.options = { minRequests: 10, failurePercent: 80, resetMs: 15_000, ...options };
  }

  async run<T extends { status: number }>(host: string, send: () => Promise<T>): Promise<T> {
    try {
      return (await this.breakerFor(host).fire(async () => {
        const response = await send();
        if (response.status >= 500) throw new ServerFailure(response);
        return response;
      })) as T;
    } catch (error) {
      if (error instanceof ServerFailure) return error.response as T;
      const isOpen = (error as NodeJS.ErrnoException).code === 'EOPENBREAKER';
      throw isOpen ? new CircuitOpenError(host, this.options.resetMs) : error;
    }
  }

  close(): void {
    clearInterval(this.timer);
    for (const { breaker } of this.entries.values()) breaker.shutdown();
    this.entries.clear();
  }

  private breakerFor(host: string): Entry['breaker'] {
    const breaker =
      this.entries.get(host)?.breaker ??
      new CircuitBreaker((send: () => Promise<unknown>) => send(), {
        name: host,
        timeout: false,
        volumeThreshold: this.options.minRequests,
        errorThresholdPercentage: this.options.failurePercent,
        resetTimeout: this.options.resetMs,
        rollingCountTimeout: BUCKETS * BUCKET_MS,
        rollingCountBuckets: BUCKETS,
        rollingPercentilesEnabled: false,
        enableSnapshots: false,
        rotateBucketController: this.clock,
        errorFilter: (error) =>
          error instanceof HttpError && (!error.isTransient || error.kind === 'aborted'),
      });
    this.entries.set(host, { breaker, idleBuckets: 0 });
    return breaker;
  }

  private rotate(): void {
    this.clock.emit('rotate');
    for (const [host, entry] of this.entries) {
      if (++entry.idleBuckets <= 2 * BUCKETS || entry.breaker.opened) continue;
      entry.breaker.shutdown();
      this.entries.delete(host);
    }
  }
}
