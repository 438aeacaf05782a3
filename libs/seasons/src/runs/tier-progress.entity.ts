import type { RunTier, TierState } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A tier's progress. It outlives the tier's ResourceIndex record. */
@Entity('run_tiers')
export class TierProgress {
  @PrimaryColumn('uuid', { name: 'run_id' })
  runId!: string;

  @PrimaryColumn('text')
  tier!: RunTier;

  @Column('text')
  state!: TierState;

  @Column('integer', { default: 1 })
  pass!: number;

  @Column('double precision', { name: 'delay_minutes' })
  delayMinutes!: number;

  @Column('timestamptz', { name: 'due_at' })
  dueAt!: Date;

  @Column('timestamptz', { name: 'started_at', nullable: true })
  startedAt!: Date | null;

  @Column('integer', { name: 'item_count', nullable: true })
  itemCount!: number | null;

  @Column('integer', { name: 'page_count', nullable: true })
  pageCount!: number | null;

  @Column('timestamptz', { name: 'completed_at', nullable: true })
  completedAt!: Date | null;
}
