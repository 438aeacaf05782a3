import type {
  Detail,
  DocumentType,
  Pacing,
  Provider,
  RunKind,
  RunState,
  RunTier,
  Scope,
  Sport,
  TierState,
} from './enums.js';

export class DocumentCounts {
  /** Answered with a document: those processed and those parked. */
  fetched!: number;
  processed!: number;
  parked!: number;
  failed!: number;
  /** ESPN answered 404. */
  unavailable!: number;
  /** Known of, and not yet answered. */
  pending!: number;
}

export class PageProgress {
  done!: number;
  total!: number | null;
}

export class TierStatus {
  tier!: RunTier;
  documentType!: DocumentType | null;
  state!: TierState;
  isEnabled!: boolean;
  hasGaps!: boolean;
  resourceIndexId!: string | null;
  delayMinutes!: number;
  scheduledUtc!: string;
  startedUtc!: string | null;
  completedUtc!: string | null;
  /** From its start to its completion, or to now. */
  durationSeconds!: number | null;
  percent!: number;
  pages!: PageProgress;
  documents!: DocumentCounts;
}

export class AwaitedDocument {
  uri!: string;
  documentType!: DocumentType;
  /** How many parked documents need it. */
  waiters!: number;
}

export class EspnOutage {
  sinceUtc!: string;
  reason!: string;
}

export class RunStatus {
  correlationId!: string;
  kind!: RunKind;
  provider!: Provider;
  sport!: Sport;
  seasonYear!: number | null;
  uri!: string | null;
  scope!: Scope;
  detail!: Detail;
  pacing!: Pacing;
  state!: RunState;
  hasGaps!: boolean;
  startedUtc!: string;
  lastProgressUtc!: string;
  completedUtc!: string | null;
  percent!: number;
  /** Over the last minute, or over the whole run once it is complete. */
  documentsPerSecond!: number;
  secondsLeft!: number | null;
  documents!: DocumentCounts;
  tiers!: TierStatus[];
  /** What parked documents wait for, most wanted first. At most 20. */
  waitingFor!: AwaitedDocument[];
  /** Why a running run cannot go on without a person, or null. */
  stuckBecause!: string | null;
  /** Until when ESPN is paused after a block, or null. */
  espnPausedUntilUtc!: string | null;
  /** Set while ESPN does not answer. The run waits, spends no attempts, and goes on by itself. */
  espnOutage!: EspnOutage | null;
  /** Set when one of ESPN's APIs has refused this client: who refused whom, and what to do. */
  espnRefusal!: string | null;
  verification!: VerificationReport | null;
}

export const VERIFICATION_CHECKS = [
  'counts',
  'schedules',
  'calendar',
  'teams',
  'postseason',
  'lineScores',
  'statistics',
  'rosters',
  'plays',
  'nothingParked',
] as const;
export type VerificationCheckName = (typeof VERIFICATION_CHECKS)[number];

export class VerificationFinding {
  check!: VerificationCheckName;
  /** `espnLacks` is a fact about the data. `failedHere` is what a repair mends. */
  cause!: 'espnLacks' | 'failedHere';
  detail!: string;
  uri!: string | null;
  /** The game that it is about, if any. */
  contestId?: string;
}

export class VerificationCheck {
  name!: VerificationCheckName;
  checked!: number;
  espnLacks!: number;
  failedHere!: number;
}

export class VerificationReport {
  verifiedUtc!: string;
  /** True when nothing failed here, and nothing is pending. */
  passed!: boolean;
  espnLacks!: number;
  failedHere!: number;
  /** Documents and tiers that were still on their way. Absent when there were none. */
  pending?: number;
  checks!: VerificationCheck[];
  /** The first 500, those that failed here first. */
  findings!: VerificationFinding[];
}

export class RollbackReport {
  correlationId!: string;
  dryRun!: boolean;
  /** Rows removed, by table. */
  rows!: Record<string, number>;
  documents!: number;
}

/** A document as ESPN sent it. ESPN publishes no specification of its fields. */
export class EspnDocument {
  [field: string]: unknown;
}
