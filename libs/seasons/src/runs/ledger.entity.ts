import type { DocumentType, RunTier } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { LedgerState } from './ledger-lifecycle.js';

/** Why an entry has no rows, or may lack some. `reason` says the same to people. */
export type LedgerCause = 'fetch_failed' | 'refused' | 'doubtful' | 'unreadable' | 'other_season';

/** One document in one run. */
@Entity('ledger')
export class LedgerEntry {
  @PrimaryColumn('text') hash!: string;
  @PrimaryColumn('uuid') runId!: string;
  @Column('text') uri!: string;
  @Column('text') documentType!: DocumentType;
  @Column('text', { nullable: true }) parentId!: string | null;
  @Column('text') tier!: RunTier;
  @Column('boolean') isTierItem!: boolean;
  @Column('text') state!: LedgerState;
  /** Closed in an earlier pass of its tier, so it may be opened again. */
  @Column('boolean') isStale!: boolean;
  /** The URIs that a parked document needs. */
  @Column('text', { array: true, nullable: true }) waitingFor!: string[] | null;
  @Column('text', { nullable: true }) cause!: LedgerCause | null;
  @Column('text', { nullable: true }) reason!: string | null;
  /** How many rows it gave, for verification to count against. */
  @Column('integer', { nullable: true }) rowCount!: number | null;
  @Column('timestamptz', { nullable: true }) closedAt!: Date | null;
}
