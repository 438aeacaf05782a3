import { HttpError } from './http-error.js';

/** A request's time limit, and its caller's wish to cancel. Time spent waiting for memory is not the host's. */
export class Deadline {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private timer?: NodeJS.Timeout;
  private endsAt = 0;
  private readonly cancel = () =>
    this.controller.abort(new HttpError('aborted', 'the request was cancelled'));

  constructor(
    private readonly timeoutMs: number,
    private readonly caller?: AbortSignal,
  ) {
    this.start(timeoutMs);
    caller?.addEventListener('abort', this.cancel);
    if (caller?.aborted) this.cancel();
  }

  /** Stops the clock, and returns the function that starts it again. */
  suspend(): () => void {
    clearTimeout(this.timer);
    const leftMs = this.endsAt - performance.now();
    return () => this.start(leftMs);
  }

  end(): void {
    clearTimeout(this.timer);
    this.caller?.removeEventListener('abort', this.cancel);
  }

  private start(ms: number): void {
    this.endsAt = performance.now() + ms;
    const message = `no complete answer within ${this.timeoutMs / 1000} s`;
    this.timer = setTimeout(() => this.controller.abort(new HttpError('timeout', message)), Math.max(ms, 1));
  }
}
