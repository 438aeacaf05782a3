import { describeError } from '@sluice/platform/errors';
import { log, withoutLogContext } from '@sluice/platform/telemetry';
import { backoffMs } from './backoff.js';

const ERROR_BACKOFF = { baseMs: 250, maxMs: 5000 };
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs `step` again and again, never twice at once. A step returns how many milliseconds to rest: 0 while
 * there is more to do. A step that throws is logged and tried again with backoff.
 */
export class WorkLoop {
  private finished?: Promise<void>;
  private isStopping = false;
  private wasWoken = false;
  private endRest?: () => void;
  private failures = 0;

  constructor(
    private readonly name: string,
    private readonly step: () => Promise<number>,
    private readonly firstRestMs = 0,
  ) {}

  /** Periodic work: it rests for `intervalMs` before each turn. */
  static every(name: string, intervalMs: number, work: () => Promise<unknown>): WorkLoop {
    return new WorkLoop(name, () => work().then(() => intervalMs), intervalMs);
  }

  start(): void {
    this.finished ??= withoutLogContext(() => this.run());
  }

  /** Cuts the present rest short, or the next one if a step is running. A backoff is not cut short. */
  wake(): void {
    this.wasWoken = true;
    if (this.failures === 0) this.endRest?.();
  }

  /** Resolves when the running step has ended. */
  async stop(): Promise<void> {
    this.isStopping = true;
    this.endRest?.();
    await this.finished;
  }

  private async run(): Promise<void> {
    if (this.firstRestMs > 0) await this.rest(this.firstRestMs);
    while (!this.isStopping) {
      this.wasWoken = false;
      const restMs = await this.tryStep();
      if (this.isStopping) return;
      await this.rest(this.wasWoken && this.failures === 0 ? 0 : restMs);
    }
  }

  private async tryStep(): Promise<number> {
    try {
      const restMs = await this.step();
      this.failures = 0;
      return restMs;
    } catch (error) {
      this.failures += 1;
      // Logging at the 1st, 2nd, 4th… failure keeps a long outage readable.
      if (Number.isInteger(Math.log2(this.failures))) {
        log.warn(
          { failures: this.failures },
          `${this.name} failed and will try again: ${describeError(error)}`,
        );
      }
      return backoffMs(this.failures, ERROR_BACKOFF);
    }
  }

  private rest(ms: number): Promise<void> {
    if (ms <= 0) return new Promise((resolve) => setImmediate(resolve));
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.min(ms, MAX_TIMER_MS));
      this.endRest = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
