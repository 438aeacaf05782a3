import type { Agreement, ProcessingStep } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('article_tasks')
export class ArticleTask {
  @PrimaryColumn('bigint') articleId!: number;
  @PrimaryColumn('text') step!: ProcessingStep;
  /** The slug of the dataset whose backlog it is in. */
  @Column('text') dataset!: string;
  /** Why it is set aside. */
  @Column('text', { nullable: true }) failure!: string | null;
}

@Entity('site_paragraphs')
export class SiteParagraph {
  @PrimaryColumn('text') source!: string;
  @PrimaryColumn('bigint') hash!: string;
  @Column('integer') stories!: number;
  @Column('bigint', { array: true }) articleIds!: number[];
}

@Entity('article_fingerprints')
export class ArticleFingerprint {
  @PrimaryColumn('bigint') articleId!: number;
  @Column('bytea', { nullable: true }) fingerprint!: Uint8Array | null;
}

@Entity('fingerprint_bands')
export class FingerprintBand {
  @PrimaryColumn('bigint') band!: string;
  @Column('bigint') articleId!: number;
}

@Entity('topic_models')
export class TopicModelVersion {
  @PrimaryColumn('text') version!: string;
  @Column('bytea') weights!: Buffer;
  @Column('integer') trainingRows!: number;
  @Column('float8') crossValidatedAccuracy!: number;
  @Column('boolean') isActive!: boolean;
  @Column('timestamptz') createdAt!: Date;
  @Column('integer', { nullable: true }) datasetId!: number | null;
  @Column('jsonb', { nullable: true }) scores!: Agreement | null;
  @Column('text', { array: true, nullable: true }) labels!: string[] | null;
}

@Entity('writers')
export class WriterAffiliation {
  @PrimaryColumn('text') nameKey!: string;
  @Column('text', { nullable: true }) home!: string | null;
  @Column('boolean') isExclusive!: boolean;
  @Column('boolean') isSyndicated!: boolean;
}
