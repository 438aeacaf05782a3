import type { Detail, DocumentType, Provider, RunTier, Scope, Shape, Sport } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Something for the fetcher to page: a tier of a season, or a recurring job. */
@Entity('resource_index')
export class ResourceIndex {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'integer', generated: 'identity', generatedIdentity: 'BY DEFAULT' }) ordinal!: number;
  @Column('text') name!: string;
  @Column('boolean', { default: false }) isRecurring!: boolean;
  /** True from when it starts until its items are fetched. */
  @Column('boolean', { default: false }) isQueued!: boolean;
  @Column('text', { nullable: true }) cronExpression!: string | null;
  @Column('boolean', { default: true }) isEnabled!: boolean;
  @Column('text') provider!: Provider;
  @Column('text') documentType!: DocumentType;
  @Column('text') shape!: Shape;
  @Column('text') sportId!: Sport;
  @Column('text') uri!: string;
  @Column('text') sourceUrlHash!: string;
  /** Null on a recurring record that follows the current season. */
  @Column('integer', { nullable: true }) seasonYear!: number | null;
  @Column('boolean') isSeasonSpecific!: boolean;
  @Column('timestamptz', { nullable: true }) lastAccessedUtc!: Date | null;
  /** When its items were fetched and enqueued, which is before they are processed. */
  @Column('timestamptz', { nullable: true }) lastCompletedUtc!: Date | null;
  @Column('integer', { nullable: true }) lastPageIndex!: number | null;
  @Column('integer', { nullable: true }) totalPageCount!: number | null;
  /** Its run, or a recurring record's latest. */
  @Column('uuid', { nullable: true }) correlationId!: string | null;
  @Column('text') tier!: RunTier;
  @Column('text') scope!: Scope;
  @Column('text', { default: 'full' }) detail!: Detail;
  @Column('timestamptz', { nullable: true }) nextRunUtc!: Date | null;
}
