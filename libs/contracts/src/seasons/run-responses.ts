import type {
  Detail,
  DocumentType,
  Game,
  Provider,
  RunState,
  RunTier,
  Scope,
  Shape,
  Sport,
  Tier,
} from './enums.js';
import { VerificationReport } from './reports.js';

export class LeagueInfo {
  sport!: Sport;
  name!: string;
  game!: Game;
  firstYear!: number;
  /** The first is the default. */
  scopes!: Scope[];
  /** The first is the default. */
  details!: Detail[];
}

export class AcceptedRun {
  /** The run's id. */
  correlationId!: string;
}

export class AcceptedSeason extends AcceptedRun {
  seasonYear!: number;
  /** False when the season had a run already, which is resumed. */
  isNew!: boolean;
}

export class AcceptedSeasons {
  runs!: AcceptedSeason[];
}

export class AcceptedDocument extends AcceptedRun {
  sourceUrlHash!: string;
  documentType!: DocumentType;
}

export class RetryResult extends AcceptedRun {
  /** How many documents and listings were requested again. */
  retried!: number;
}

export class VerifyResult extends VerificationReport {
  /** How many documents and listings the repair has requested again. */
  repairing!: number;
}

export class TierEstimate {
  tier!: Tier;
  requests!: number;
}

/** What a request would cost on an empty store, from the league's usual size. */
export class SourcingEstimate {
  sport!: Sport;
  seasonYears!: number[];
  scope!: Scope;
  detail!: Detail;
  requestsPerSecond!: number;
  requests!: number;
  seconds!: number;
  tiers!: TierEstimate[];
  notes!: string[];
}

export class ExistingRun extends AcceptedRun {
  seasonYear!: number;
  state!: RunState;
  scope!: Scope;
  detail!: Detail;
}

export class SourcingPreview extends SourcingEstimate {
  /** The runs that the request would resume or widen. */
  existingRuns!: ExistingRun[];
}

/** Something for the fetcher to page: a tier of a season, or a recurring job. */
export class ResourceIndexRecord {
  id!: string;
  ordinal!: number;
  name!: string;
  isRecurring!: boolean;
  /** True from when it starts until its items are fetched. */
  isQueued!: boolean;
  cronExpression!: string | null;
  isEnabled!: boolean;
  provider!: Provider;
  documentType!: DocumentType;
  shape!: Shape;
  sportId!: Sport;
  uri!: string;
  sourceUrlHash!: string;
  /** Null on a recurring record that follows the current season. */
  seasonYear!: number | null;
  isSeasonSpecific!: boolean;
  lastAccessedUtc!: Date | null;
  /** When its items were fetched and enqueued, which is before they are processed. */
  lastCompletedUtc!: Date | null;
  lastPageIndex!: number | null;
  totalPageCount!: number | null;
  /** Its run, or a recurring record's latest. */
  correlationId!: string | null;
  tier!: RunTier;
  scope!: Scope;
  detail!: Detail;
  nextRunUtc!: Date | null;
}

export class EndedTick extends AcceptedRun {
  state!: RunState;
  endedUtc!: Date;
  hasGaps!: boolean;
}

export class ResourceIndexWithTicks extends ResourceIndexRecord {
  /** The state of a recurring record's latest tick. */
  tickState!: RunState | null;
  /** Its latest tick that is over. */
  lastTick!: EndedTick | null;
}
