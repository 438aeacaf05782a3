import type { ArchiveName, CaptureCounts, CaptureOrigin } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { CaptureState, SearchState } from './archive-lifecycle.js';
import type { WarcTally } from './warc-tally.js';

/** One outlet's captures over one period, listed a page of the index at a time. */
@Entity('archive_listings')
export class ArchiveSearch {
  @PrimaryColumn('integer') id!: number;
  @Column('integer') datasetId!: number;
  @Column('integer') sourceId!: number;
  @Column('text') archive!: ArchiveName;
  @Column('timestamptz') since!: Date;
  /** The first moment after the period. */
  @Column('timestamptz') until!: Date;
  @Column('integer', { nullable: true }) maxArticles!: number | null;
  @Column('text') state!: SearchState;
  @Column('text', { nullable: true }) reason!: string | null;
  /** The archive's own cursor. */
  @Column('jsonb', { nullable: true }) checkpoint!: object | null;
  @Column('jsonb') counts!: CaptureCounts;
  @Column('uuid') correlationId!: string;
  @Column('integer') attempts!: number;
  @Column('timestamptz', { nullable: true }) dueAt!: Date | null;
  @Column('uuid', { nullable: true }) leaseId!: string | null;
}

/** A copy of a link's page in an archive. */
@Entity('captures')
export class Capture {
  @PrimaryColumn('bigint') id!: number;
  @Column('bigint') candidateLinkId!: number;
  @Column('text') archive!: CaptureOrigin;
  /** How the archive finds it. In a WARC file, the payload's digest. Empty for a search for the link's captures. */
  @Column('text') locator!: string;
  @Column('timestamptz', { nullable: true }) capturedAt!: Date | null;
  @Column('text') state!: CaptureState;
  @Column('text', { nullable: true }) reason!: string | null;
  /** Where the archive's redirects have led so far. */
  @Column('text', { nullable: true }) redirectLocator!: string | null;
  @Column('smallint') redirects!: number;
  @Column('integer') attempts!: number;
  @Column('timestamptz', { nullable: true }) dueAt!: Date | null;
  @Column('uuid', { nullable: true }) leaseId!: string | null;
}

/** How far a file has been read into a dataset. */
@Entity('warc_imports')
export class WarcImport {
  @PrimaryColumn('integer') datasetId!: number;
  @PrimaryColumn('text') fingerprint!: string;
  @Column('text') name!: string;
  /** `all`, or a hash of the outlets whose pages were taken. With other outlets the file is read again. */
  @Column('text') scope!: string;
  @Column('bigint') nextOffset!: number;
  @Column('jsonb', { nullable: true }) tally!: WarcTally | null;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
}
