import type { FieldProblem } from '../validation/parse-request.js';

/** An error, in the form of RFC 9457. */
export class Problem {
  type!: string;
  title!: string;
  status!: number;
  /** What went wrong, as a sentence. */
  detail!: string;
  /** The path that was asked for. */
  instance!: string;
  /** For a request that is not valid: each field at fault. */
  errors?: FieldProblem[];
}

export class MessageLogEntry {
  /** Rises with each message of the store. */
  position!: number;
  messageId!: string;
  routingKey!: string;
  /** The message whose handling sent this one. */
  causationId!: string | null;
  subject!: string | null;
  createdAt!: Date;
}

export class MessageLog {
  items!: MessageLogEntry[];
}

/** A message that has failed for good. */
export class FailedMessage {
  id!: string;
  queue!: string;
  routingKey!: string;
  correlationId!: string | null;
  subject!: string | null;
  body!: string;
  reason!: string;
  attempts!: number;
  createdAt!: Date;
}

export class DeadLetterCauses {
  /** A cause is a reason without its addresses and ids. */
  items!: { cause: string; count: number }[];
}

export class ReplayedLetters {
  replayed!: number;
}
