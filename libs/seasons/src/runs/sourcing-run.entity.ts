import type {
  Detail,
  Pacing,
  Provider,
  RunKind,
  RunState,
  Scope,
  Sport,
  VerificationReport,
} from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RunCounts } from './run-counts.js';

/** One season, one document's cascade, or one tick of a recurring record. Its id is the correlation id. */
@Entity('sourcing_runs')
export class SourcingRun {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') kind!: RunKind;
  @Column('text') provider!: Provider;
  @Column('text') sport!: Sport;
  @Column('integer', { nullable: true }) seasonYear!: number | null;
  @Column('text') scope!: Scope;
  @Column('text', { default: 'full' }) detail!: Detail;
  @Column('text') pacing!: Pacing;
  @Column('text') state!: RunState;
  /** What a run other than a season's is about. */
  @Column('text', { nullable: true }) uri!: string | null;
  /** By lower-cased tier or document type, with `default` for the rest. */
  @Column('jsonb') dependencyRequests!: Record<string, boolean>;
  @Column('timestamptz', { default: () => 'now()' }) startedAt!: Date;
  /** When set, documents fetched before it are fetched again, final or not. */
  @Column('timestamptz', { nullable: true }) refreshedAt!: Date | null;
  @Column('timestamptz', { default: () => 'now()' }) lastProgressAt!: Date;
  @Column('timestamptz', { nullable: true }) stallReportedAt!: Date | null;
  @Column('timestamptz', { nullable: true }) completedAt!: Date | null;
  @Column('jsonb', { nullable: true }) verification!: VerificationReport | null;
  /** Its counts when it ended. They spare reading the ledger, and outlast a tick's, which the next tick takes over. */
  @Column('jsonb', { nullable: true }) finalCounts!: RunCounts | null;
}
