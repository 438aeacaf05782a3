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

export interface DocumentCounts {
  /** Answered with a document: those processed and those parked. */
  fetched: number;
  processed: number;
  parked: number;
  failed: number;
  /** ESPN answered 404. */
  unavailable: number;
  /** Known of, and not yet answered. */
  pending: number;
}

export interface TierStatus {
  tier: RunTier;
  documentType: DocumentType | null;
  state: TierState;
  isEnabled: boolean;
  hasGaps: boolean;
  resourceIndexId: string | null;
  delayMinutes: number;
  scheduledUtc: string;
  startedUtc: string | null;
  completedUtc: string | null;
  /** From its start to its completion, or to now. */
  durationSeconds: number | null;
  percent: number;
  pages: { done: number; total: number | null };
  documents: DocumentCounts;
}

export interface AwaitedDocument {
  uri: string;
  documentType: DocumentType;
  /** How many parked documents need it. */
  waiters: number;
}

export interface RunStatus {
  correlationId: string;
  kind: RunKind;
  provider: Provider;
  sport: Sport;
  seasonYear: number | null;
  uri: string | null;
  scope: Scope;
  detail: Detail;
  pacing: Pacing;
  state: RunState;
  hasGaps: boolean;
  startedUtc: string;
  lastProgressUtc: string;
  completedUtc: string | null;
  percent: number;
  /** Over the last minute, or over the whole run once it is complete. */
  documentsPerSecond: number;
  secondsLeft: number | null;
  documents: DocumentCounts;
  tiers: TierStatus[];
  /** What parked documents wait for, most wanted first. At most 20. */
  waitingFor: AwaitedDocument[];
  /** Why a running run cannot go on without a person, or null. */
  stuckBecause: string | null;
  /** Until when ESPN is paused after a block, or null. */
  espnPausedUntilUtc: string | null;
  /** Set while ESPN does not answer. The run waits, spends no attempts, and goes on by itself. */
  espnOutage: { sinceUtc: string; reason: string } | null;
  verification: VerificationReport | null;
}

export type VerificationCheckName =
  'counts' | 'schedules' | 'postseason' | 'lineScores' | 'statistics' | 'rosters' | 'plays' | 'nothingParked';

export interface VerificationFinding {
  check: VerificationCheckName;
  /** `espnLacks` is a fact about the data. `failedHere` is what a repair mends. */
  cause: 'espnLacks' | 'failedHere';
  detail: string;
  uri: string | null;
  /** The game that it is about, if any. */
  contestId?: string;
}

export interface VerificationReport {
  verifiedUtc: string;
  /** True when nothing failed here. */
  passed: boolean;
  espnLacks: number;
  failedHere: number;
  checks: { name: VerificationCheckName; checked: number; espnLacks: number; failedHere: number }[];
  /** The first 500, those that failed here first. */
  findings: VerificationFinding[];
}

export interface RollbackReport {
  correlationId: string;
  dryRun: boolean;
  /** Rows removed, by table. */
  rows: Record<string, number>;
  documents: number;
}
