import { describeError, SluiceError } from '@sluice/platform/errors';
import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { inspectDataDir } from './data-dir.js';
import type { EngineMessage } from './engine-thread.js';

const THREAD_FILE = path.join(PACKAGE_ROOT, 'dist/libs/platform/src/database/embedded/engine-thread.js');

/** The engine died or was ended. Its code is PostgreSQL's for a crash, so callers wait as for any outage. */
export class EngineStoppedError extends SluiceError {
  readonly code = '57P02';
}

/** One life of PGlite's thread. It takes one request at a time. */
export class Backend {
  /** Resolves once the thread has ended, and with it every write to the folder. */
  readonly exited: Promise<unknown>;
  failure?: Error;
  private readonly worker: Worker;
  private waiting?: { resolve(reply: Buffer): void; reject(error: Error): void };

  private constructor(private readonly folder: string) {
    this.worker = new Worker(THREAD_FILE, {
      workerData: inspectDataDir(folder),
    });
    this.exited = new Promise((resolve) => this.worker.once('exit', resolve));
    this.worker
      .on('message', (message: EngineMessage) => {
        if ('fatal' in message) return this.kill(message.fatal);
        if (this.failure) return;
        const { buffer, byteOffset, length } = message.reply;
        this.worker.unref();
        this.waiting?.resolve(Buffer.from(buffer, byteOffset, length));
      })
      .on('error', (error) => this.kill(describeFileError(error)))
      .on('exit', () => this.kill('its thread ended'));
  }

  static async start(folder: string): Promise<Backend> {
    const backend = new Backend(folder);
    await backend.nextReply().catch(async (error: unknown) => {
      await backend.exited;
      throw error;
    });
    return backend;
  }

  send(request: Uint8Array): Promise<Buffer> {
    // A small Buffer is a view of a shared pool, all of which would be copied.
    const own = new Uint8Array(request);
    this.worker.postMessage(own, [own.buffer]);
    return this.nextReply();
  }

  /** Ends the thread at once, as `kill -9` would. The next start recovers every commit from the log. */
  kill(why: string): void {
    this.failure ??= new EngineStoppedError(`The embedded store in ${this.folder} stopped: ${why}`);
    this.waiting?.reject(this.failure);
    void this.worker.terminate();
  }

  async close(): Promise<void> {
    this.worker.postMessage('close');
    // A close that fails is a crash, from which the next start recovers.
    await this.nextReply().catch(() => undefined);
    await this.worker.terminate();
  }

  private nextReply(): Promise<Buffer> {
    if (this.failure) return Promise.reject(this.failure);
    this.worker.ref();
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }
}

// The WebAssembly file system throws bare objects with its own numbers.
const WASI_ENOSPC = 51;

function describeFileError(error: unknown): string {
  if ((error as { errno?: number }).errno === WASI_ENOSPC) return 'No space left on device';
  return error instanceof Error ? describeError(error) : JSON.stringify(error);
}
