import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The host refuses Sluice, does not answer properly, or has asked for a rest. */
export type PauseCause = 'blocked' | 'outage' | 'retry_after';

@Entity('host_paces')
export class HostPace {
  @PrimaryColumn('text') host!: string;
  @Column('timestamptz') nextSlotAt!: Date;
  @Column('timestamptz', { nullable: true }) pausedUntil!: Date | null;
  /** When the first of an unbroken series of pauses began. */
  @Column('timestamptz', { nullable: true }) pausedSince!: Date | null;
  @Column('text', { nullable: true }) pauseCause!: PauseCause | null;
  @Column('text', { nullable: true }) pauseReason!: string | null;
  @Column('integer') consecutiveBlocks!: number;
  @Column('integer') consecutiveFailures!: number;
  @Column('uuid', { nullable: true }) leaseToken!: string | null;
  @Column('timestamptz', { nullable: true }) leaseExpiresAt!: Date | null;
  @Column('timestamptz', { nullable: true }) lastAnswerAt!: Date | null;
  @Column('float8') crawlDelayMs!: number;
  @Column('float8') slowdownMs!: number;
  @Column('float8', { nullable: true }) usualLatencyMs!: number | null;
  @Column('integer') linksInBatch!: number;
}
