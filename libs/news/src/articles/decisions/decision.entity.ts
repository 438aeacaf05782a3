import type { Question, SampleStrata } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('article_decisions')
export class Decision {
  @PrimaryColumn('bigint') id!: number;
  @Column('bigint') candidateLinkId!: number;
  @Column('text') question!: Question;
  /** Set for a topic among that dataset's own labels. */
  @Column('integer', { nullable: true }) datasetId!: number | null;
  /** A question has one correction, made on the article itself, and a coding for each coder. */
  @Column('text') kind!: 'correction' | 'coding';
  @Column('text') answer!: string;
  @Column('text', { nullable: true }) person!: string | null;
  @Column('timestamptz') decidedAt!: Date;
  /** An undone coding still counts towards agreement, and no longer for its article. */
  @Column('boolean') isUndone!: boolean;
}

@Entity('samples')
export class Sample {
  @PrimaryColumn('integer') id!: number;
  @Column('integer') datasetId!: number;
  @Column('text') name!: string;
  @Column('text') stratifiedBy!: SampleStrata;
  @Column('bigint') seed!: number;
  /** The size that was asked for. It is 0 for a sample that is known only from its sheets. */
  @Column('integer') size!: number;
  @Column('integer') population!: number;
  @Column('integer') strata!: number;
  @Column('timestamptz') drawnAt!: Date;
}

@Entity('sample_articles')
export class SampleArticle {
  @PrimaryColumn('integer') sampleId!: number;
  @PrimaryColumn('bigint') candidateLinkId!: number;
  @Column('integer') position!: number;
  @Column('text') stratum!: string;
  @Column('integer') stratumSize!: number;
}
