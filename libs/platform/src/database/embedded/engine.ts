import { describeError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import { Backend } from './backend.js';
import { endsIdle } from './frames.js';

/** One client's conversation with the store, in PostgreSQL's wire protocol. */
export interface Session {
  send(request: Buffer): Promise<Buffer>;
  end(): Promise<void>;
}

const ROLLBACK = Buffer.from('Q\0\0\0\x0dROLLBACK\0', 'latin1');
/** How long a statement may outlive its client. PGlite cannot cancel one, so then its thread is ended. */
const ORPHAN_GRACE_MS = 1000;
const RESTART_GAP_MS = 2000;

/**
 * PGlite has one backend. Sessions queue for it, and each holds it until its transaction ends. A backend that
 * dies takes only its holder's transaction with it: the next session starts another.
 */
export class Engine {
  private lastInQueue: Promise<void> = Promise.resolve();
  private backend?: Backend;
  private failedStart?: { error: unknown; at: number };

  constructor(private readonly folder: string) {}

  openSession(): Session {
    let held: { backend: Backend; release(): void } | undefined;
    let latest: Promise<unknown> = Promise.resolve();
    let hasEnded = false;
    const exchange = async (request: Buffer) => {
      if (!held) {
        held = await this.acquire();
        if (hasEnded) request = ROLLBACK;
      }
      let isOver = true;
      try {
        const reply = await held.backend.send(request);
        isOver = endsIdle(reply);
        return reply;
      } finally {
        if (isOver) {
          held.release();
          held = undefined;
        }
      }
    };
    return {
      send: (request) => (latest = exchange(request)),
      end: async () => {
        hasEnded = true;
        const running = held?.backend;
        const impatience = setTimeout(
          () => running?.kill('a statement outlived its client'),
          ORPHAN_GRACE_MS,
        );
        await latest.catch(() => undefined);
        clearTimeout(impatience);
        if (held) await exchange(ROLLBACK).catch(() => undefined);
      },
    };
  }

  /** Waits for the open transaction, then closes. Sessions that come later never get the backend. */
  async stop(): Promise<void> {
    await this.queue();
    await this.backend?.close();
  }

  private async acquire() {
    const release = await this.queue();
    try {
      return { backend: this.backend && !this.backend.failure ? this.backend : await this.start(), release };
    } catch (error) {
      release();
      throw error;
    }
  }

  private async start(): Promise<Backend> {
    if (this.failedStart && performance.now() - this.failedStart.at < RESTART_GAP_MS)
      throw this.failedStart.error;
    if (this.backend) {
      log.warn(`${describeError(this.failedStart?.error ?? this.backend.failure)}. Starting it again.`);
      await this.backend.exited;
    }
    try {
      this.backend = await Backend.start(this.folder);
      this.failedStart = undefined;
      return this.backend;
    } catch (error) {
      this.failedStart = { error, at: performance.now() };
      throw error;
    }
  }

  private async queue(): Promise<() => void> {
    const previous = this.lastInQueue;
    let release!: () => void;
    this.lastInQueue = new Promise((resolve) => (release = resolve));
    await previous;
    return release;
  }
}
