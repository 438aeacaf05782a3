import { isDatabaseOutage } from '@sluice/platform/database';
import { backoffMs } from '@sluice/platform/work';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const OUTAGE_BACKOFF = { baseMs: 200, maxMs: 3000 };
const MAX_OUTAGE_ATTEMPTS = 40;

interface Waiting<T> {
  item: T;
  writeBy: number;
  resolve(): void;
  reject(error: unknown): void;
}

/**
 * Gathers the writes that arrive while one is under way into the next, so many hosts share a transaction.
 * It waits out a database restart, so `write` must be safe to repeat.
 */
export class Batcher<T> {
  private readonly queue: Waiting<T>[] = [];
  private isWriting = false;

  constructor(
    private readonly write: (items: T[]) => Promise<unknown>,
    private readonly maxItems: number,
  ) {}

  /** Resolves once the item is written. It may wait up to `lingerMs` for others to join it. */
  add(item: T, lingerMs = 0): Promise<void> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, writeBy: performance.now() + lingerMs, resolve, reject });
      if (!this.isWriting) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.isWriting = true;
    while (this.queue.length > 0) {
      const lingerMs = Math.min(...this.queue.map(({ writeBy }) => writeBy)) - performance.now();
      await (lingerMs > 1 ? sleep(lingerMs) : nextTurn());
      await this.settle(this.queue.splice(0, this.maxItems));
    }
    this.isWriting = false;
  }

  private async settle(batch: Waiting<T>[], attempt = 1): Promise<void> {
    try {
      await this.write(batch.map(({ item }) => item));
      for (const waiting of batch) waiting.resolve();
    } catch (error) {
      const isOutage = isDatabaseOutage(error);
      if (isOutage && attempt < MAX_OUTAGE_ATTEMPTS) {
        await sleep(backoffMs(attempt, OUTAGE_BACKOFF));
        return this.settle(batch, attempt + 1);
      }
      // One bad item must not fail the others.
      if (!isOutage && batch.length > 1) for (const waiting of batch) await this.settle([waiting]);
      else for (const waiting of batch) waiting.reject(error);
    }
  }
}
