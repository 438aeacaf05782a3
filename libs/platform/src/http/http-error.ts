import { SluiceError } from '@sluice/platform/errors';
import type { ResponseHeaders } from './headers.js';

export type HttpErrorKind =
  | 'bad-url'
  | 'forbidden-address'
  | 'too-large'
  | 'bad-encoding'
  | 'network'
  | 'dns'
  | 'refused'
  | 'tls'
  | 'proxy'
  | 'timeout'
  | 'truncated'
  | 'aborted'
  | 'circuit-open';

/** A request that gave no usable response. A response with an error status is returned, not thrown. */
export class HttpError extends SluiceError {
  override readonly name: string = 'HttpError';
  /** Those of a response whose body failed. */
  headers?: ResponseHeaders;

  constructor(
    readonly kind: HttpErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** Whether the same request may go better later. An endless body is often a passing fault too. */
  get isTransient(): boolean {
    return this.kind !== 'bad-url' && this.kind !== 'forbidden-address';
  }
}

/** The host's breaker is open, so nothing was sent. This is a wait, not a failed attempt. */
export class CircuitOpenError extends HttpError {
  constructor(
    host: string,
    readonly retryAfterMs: number,
  ) {
    super('circuit-open', `${host} keeps failing, so requests to it are held back`);
  }
}
