import type { ArchiveName } from './archives.js';
import { DiscoveryStarted, HostPause } from './dataset-responses.js';

/** A backfill from the live sites has only the first two fields. */
export class BackfillStarted extends DiscoveryStarted {
  archive?: ArchiveName;
  since?: Date;
  /** The first moment after the period. */
  until?: Date;
  source?: string;
}

/** It comes of no request, so the number of stories is an assumption. */
export class BackfillEstimate {
  dataset!: string;
  archive!: ArchiveName;
  outlets!: number;
  assumedStoriesADay!: number;
  indexRequests!: number;
  captureRequests!: number;
  requests!: number;
  seconds!: number;
}

/** What became of the pages that an archive's index named. */
export class CaptureCounts {
  queued?: number;
  known?: number;
  /** By the live site. */
  refused?: number;
  notArticles?: number;
  otherDates?: number;
  unusable?: number;
  overCap?: number;
}

/** A search of an archive's index for one outlet and period. */
export class ArchiveSearchSummary {
  host!: string;
  archive!: ArchiveName;
  since!: Date;
  until!: Date;
  /** `excluded` is the archive's refusal, and `refused` the live site's. */
  state!: 'listing' | 'done' | 'excluded' | 'refused' | 'failed';
  reason!: string | null;
  counts!: CaptureCounts;
}

export class ArchivePause extends HostPause {
  cause!: 'blocked' | 'outage' | 'retry_after' | null;
}

export class WaitingCaptures {
  archive!: ArchiveName;
  captures!: number;
  pause!: ArchivePause | null;
}

export class BackfillStatus {
  listings!: ArchiveSearchSummary[];
  waiting!: WaitingCaptures[];
  pauses!: ArchivePause[];
}
