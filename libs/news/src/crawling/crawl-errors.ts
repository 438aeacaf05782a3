import { SluiceError } from '@sluice/platform/errors';

/** The visit cannot go on for now: a pause, a quota, a lost lease or a shutdown. It costs the work nothing. */
export class VisitInterrupted extends Error {
  override readonly name = 'VisitInterrupted';
}

/** Sluice will not make this request, and trying again would change nothing. */
export class RequestRefused extends SluiceError {
  override readonly name = 'RequestRefused';

  constructor(
    readonly kind: 'robots' | 'bad_redirect',
    message: string,
  ) {
    super(message);
  }
}
