import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { SluiceError } from '@sluice/platform/errors';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Operations } from './operations.js';
import type { Reply } from './thread-main.js';

/** Shorter than the 30 s after which PostgreSQL ends the waiting transaction. */
const CALL_TIMEOUT_MS = 20_000;
const LOAD_TIMEOUT_MS = 120_000;
const MAX_HEAP_MEGABYTES = 512;

/** The worker thread that holds the models, so that the event loop stays free. It takes one call at a time. */
@Injectable()
export class AnalysisThread implements OnApplicationShutdown {
  private worker?: Worker;

  /** Starts the thread, or replaces one that died. It is apart from `call`, so no article is blamed for its failure. */
  async load(): Promise<void> {
    if (this.worker) return;
    this.worker = new Worker(new URL('./thread-main.js', import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MEGABYTES },
    });
    await this.exchange('ping', undefined, LOAD_TIMEOUT_MS).catch((cause: unknown) => {
      throw new SluiceError('Cannot load the models', { cause });
    });
  }

  async call<Name extends keyof Operations>(
    name: Name,
    input: Parameters<Operations[Name]>[0],
  ): Promise<ReturnType<Operations[Name]>> {
    const reply = await this.exchange(name, input, CALL_TIMEOUT_MS);
    if ('error' in reply) throw new SluiceError(reply.error);
    return reply.result as ReturnType<Operations[Name]>;
  }

  async onApplicationShutdown(): Promise<void> {
    await this.discard();
  }

  private async exchange(name: keyof Operations, input: unknown, timeoutMs: number): Promise<Reply> {
    const worker = this.worker!;
    const signal = AbortSignal.timeout(timeoutMs);
    worker.postMessage({ name, input });
    try {
      return (await once(worker, 'message', { signal }))[0] as Reply;
    } catch (error) {
      await this.discard();
      throw signal.aborted ? new SluiceError(`It took longer than ${timeoutMs / 1000} seconds.`) : error;
    }
  }

  private async discard(): Promise<void> {
    const worker = this.worker;
    this.worker = undefined;
    await worker?.on('error', () => undefined).terminate();
  }
}
