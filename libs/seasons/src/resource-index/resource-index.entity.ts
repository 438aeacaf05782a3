import type { DocumentType, Provider, RunTier, Scope, Shape, Sport } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Something for the fetcher to page: a tier of a season, or a recurring job. */
@Entity('resource_index')
export class ResourceIndex {
  @PrimaryColumn('uuid')
  id!: string;

  @Column({ type: 'integer', generated: 'identity', generatedIdentity: 'BY DEFAULT' })
  ordinal!: number;

  @Column('text')
  name!: string;

  @Column('boolean', { name: 'is_recurring', default: false })
  isRecurring!: boolean;

  /** True from when it starts until its items are fetched. */
  @Column('boolean', { name: 'is_queued', default: false })
  isQueued!: boolean;

  @Column('text', { name: 'cron_expression', nullable: true })
  cronExpression!: string | null;

  @Column('boolean', { name: 'is_enabled', default: true })
  isEnabled!: boolean;

  @Column('text')
  provider!: Provider;

  @Column('text', { name: 'document_type' })
  documentType!: DocumentType;

  @Column('text')
  shape!: Shape;

  @Column('text', { name: 'sport_id' })
  sportId!: Sport;

  @Column('text')
  uri!: string;

  @Column('text', { name: 'source_url_hash' })
  sourceUrlHash!: string;

  /** Null on a recurring record that follows the current season. */
  @Column('integer', { name: 'season_year', nullable: true })
  seasonYear!: number | null;

  @Column('boolean', { name: 'is_season_specific' })
  isSeasonSpecific!: boolean;

  @Column('timestamptz', { name: 'last_accessed_utc', nullable: true })
  lastAccessedUtc!: Date | null;

  /** When its items were fetched and enqueued, which is before they are processed. */
  @Column('timestamptz', { name: 'last_completed_utc', nullable: true })
  lastCompletedUtc!: Date | null;

  @Column('integer', { name: 'last_page_index', nullable: true })
  lastPageIndex!: number | null;

  @Column('integer', { name: 'total_page_count', nullable: true })
  totalPageCount!: number | null;

  /** Its run, or a recurring record's latest. */
  @Column('uuid', { name: 'correlation_id', nullable: true })
  correlationId!: string | null;

  @Column('text')
  tier!: RunTier;

  @Column('text')
  scope!: Scope;

  @Column('timestamptz', { name: 'next_run_utc', nullable: true })
  nextRunUtc!: Date | null;
}
