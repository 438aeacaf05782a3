/** A failure whose message is the whole story for the operator: it is shown without a stack. */
export class SluiceError extends Error {
  override readonly name: string = 'SluiceError';
}

/** A wrong flag, argument or setting. A command that meets one exits with status 2. */
export class UsageError extends SluiceError {
  override readonly name: string = 'UsageError';
}

/** The text of anything thrown, with its causes, since network errors keep the detail there. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const own =
    error instanceof AggregateError && !error.message ? describeError(error.errors[0]) : error.message;
  const cause = error.cause === undefined ? '' : describeError(error.cause);
  return cause && !own.includes(cause) ? `${own}: ${cause}` : own;
}

/** The thing named does not exist. The API answers 404. */
export class NotFoundError extends SluiceError {
  override readonly name: string = 'NotFoundError';
}

/** The request is well formed, but the present state forbids it. The API answers 409. */
export class ConflictError extends SluiceError {
  override readonly name: string = 'ConflictError';
}

/** A refusal by the operating system, such as a full disk. It is no bug. */
export const isSystemError = (error: unknown): boolean => error instanceof Error && 'syscall' in error;

const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

/** Prints why a process ends, and returns its exit status. Only an unexpected error shows its stack. */
export function reportFailure(error: unknown): number {
  // Known by name, since importing the contracts here would slow every command's start.
  const isInvalidInput = error instanceof Error && error.name === 'InvalidInputError';
  const isExpected =
    isInvalidInput || error instanceof SluiceError || isSystemError(error) || !(error instanceof Error);
  process.stderr.write(`error: ${isExpected ? describeError(error) : error.stack}\n`);
  return isInvalidInput || error instanceof UsageError ? EXIT_USAGE : EXIT_FAILED;
}
