import type { RunTier, TierState } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A tier's progress. It outlives the tier's ResourceIndex record. */
@Entity('run_tiers')
export class TierProgress {
  @PrimaryColumn('uuid') runId!: string;
  @PrimaryColumn('text') tier!: RunTier;
  @Column('text') state!: TierState;
  @Column('integer', { default: 1 }) pass!: number;
  @Column('float8') delayMinutes!: number;
  @Column('timestamptz') dueAt!: Date;
  /** The `dueAt` for which a timer has been sent. */
  @Column('timestamptz', { nullable: true }) timerSetFor!: Date | null;
  @Column('timestamptz', { nullable: true }) startedAt!: Date | null;
  @Column('integer', { nullable: true }) itemCount!: number | null;
  @Column('integer', { nullable: true }) pageCount!: number | null;
  @Column('timestamptz', { nullable: true }) completedAt!: Date | null;
}
