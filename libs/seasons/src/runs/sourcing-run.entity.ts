import type {
  Pacing,
  Provider,
  RunKind,
  RunState,
  Scope,
  Sport,
  VerificationReport,
} from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One season, one document's cascade, or one tick of a recurring record. Its id is the correlation id. */
@Entity('sourcing_runs')
export class SourcingRun {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  kind!: RunKind;

  @Column('text')
  provider!: Provider;

  @Column('text')
  sport!: Sport;

  @Column('integer', { name: 'season_year', nullable: true })
  seasonYear!: number | null;

  @Column('text')
  scope!: Scope;

  @Column('text')
  pacing!: Pacing;

  @Column('text')
  state!: RunState;

  /** What a run other than a season's is about. */
  @Column('text', { nullable: true })
  uri!: string | null;

  /** By lower-cased tier or document type, with `default` for the rest. */
  @Column('jsonb', { name: 'dependency_requests' })
  dependencyRequests!: Record<string, boolean>;

  @Column('timestamptz', { name: 'started_at', default: () => 'now()' })
  startedAt!: Date;

  /** When set, documents fetched before it are fetched again, final or not. */
  @Column('timestamptz', { name: 'refreshed_at', nullable: true })
  refreshedAt!: Date | null;

  @Column('timestamptz', { name: 'last_progress_at', default: () => 'now()' })
  lastProgressAt!: Date;

  @Column('timestamptz', { name: 'completed_at', nullable: true })
  completedAt!: Date | null;

  @Column('jsonb', { nullable: true })
  verification!: VerificationReport | null;
}
