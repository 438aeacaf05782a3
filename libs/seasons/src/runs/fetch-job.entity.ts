import type { DocumentMessage, RunTier } from '@sluice/contracts';
import type { Cause } from '@sluice/platform/messaging';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A request as it is kept until it is answered. */
export interface PendingRequest {
  document: DocumentMessage;
  cause: Cause;
}

/** One address to fetch, for however many waiters. */
@Entity('fetch_jobs')
export class FetchJob {
  @PrimaryColumn('text') hash!: string;
  @Column('text') uri!: string;
  @Column('integer', { nullable: true }) seasonYear!: number | null;
  @Column('integer') priority!: number;
  @Column('bigint') position!: number;
  /** A collection goes on from this page. */
  @Column('integer') nextPage!: number;
  @Column('integer') passes!: number;
  @Column('integer') attempts!: number;
  @Column('integer') blocks!: number;
  @Column('timestamptz') dueAt!: Date;
  @Column('uuid', { nullable: true }) leaseId!: string | null;
}

/** Who waits for a job: a request to be answered, or a tier that reads a listing. */
@Entity('fetch_waiters')
export class FetchWaiter {
  @PrimaryColumn('bigint') id!: number;
  @Column('text') hash!: string;
  @Column('uuid') correlationId!: string;
  @Column('text', { nullable: true }) itemOfTier!: RunTier | null;
  @Column('text', { nullable: true }) listingOfTier!: RunTier | null;
  @Column('json', { nullable: true }) request!: PendingRequest | null;
}
