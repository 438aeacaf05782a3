import type {
  AuthorKind,
  CaptureOrigin,
  CopyKind,
  EntityCategory,
  Locality,
  Originality,
  TopicLabel,
} from '@sluice/contracts';
import type { Credit, Provenance } from '@sluice/news/analysis';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ArticleStatus } from './article-lifecycle.js';

@Entity('articles')
export class Article {
  @PrimaryColumn('bigint') id!: number;
  @Column('bigint') candidateLinkId!: number;
  @Column('text') source!: string;
  @Column('text') url!: string;
  @Column('text') status!: ArticleStatus;
  @Column('text', { nullable: true }) title!: string | null;
  @Column('text', { array: true }) authors!: string[];
  @Column('text', { nullable: true }) byline!: string | null;
  @Column('timestamptz', { nullable: true }) publishedAt!: Date | null;
  /** The day at the outlet, as YYYY-MM-DD. */
  @Column('date', { nullable: true }) publishedOn!: string | null;
  @Column('text') text!: string;
  /** Why its text may not be the whole story. */
  @Column('text', { nullable: true }) doubt!: string | null;
  @Column('text', { nullable: true }) language!: string | null;
  @Column('text', { nullable: true }) canonicalUrl!: string | null;
  /** The publisher's own. */
  @Column('text', { array: true }) sections!: string[];
  @Column('text', { array: true }) tags!: string[];
  /** The copy that it is made of. */
  @Column('bytea') html!: Buffer;
  @Column('text') copyKind!: CopyKind;
  /** Set for a page that an archive fetched: which one, when, and where its copy lies. */
  @Column('text', { nullable: true }) archive!: CaptureOrigin | null;
  @Column('timestamptz', { nullable: true }) capturedAt!: Date | null;
  @Column('text', { nullable: true }) captureLocation!: string | null;
  @Column('text', { nullable: true }) contentType!: string | null;
  @Column('timestamptz') extractedAt!: Date;

  @Column('text', { nullable: true }) originalText!: string | null;
  /** Equal for texts that began alike as they were extracted. */
  @Column('integer', { nullable: true }) openingHash!: number | null;
  @Column('boolean', { nullable: true }) isWire!: boolean | null;
  @Column('text', { nullable: true }) wireService!: string | null;
  @Column('boolean', { nullable: true }) isOpinion!: boolean | null;
  @Column('boolean', { nullable: true }) isObituary!: boolean | null;
  @Column('boolean', { nullable: true }) isPressRelease!: boolean | null;
  @Column('boolean', { nullable: true }) isNotice!: boolean | null;
  @Column('bigint', { nullable: true }) duplicateOf!: number | null;
  @Column('timestamptz', { nullable: true }) cleanedAt!: Date | null;

  @Column('jsonb', { nullable: true }) credit!: Credit | null;
  @Column('bigint', { nullable: true }) storyId!: number | null;
  @Column('text', { nullable: true }) originality!: Originality | null;
  @Column('text', { nullable: true }) modelOriginality!: Originality | null;
  @Column('text', { nullable: true }) correctedOriginality!: Originality | null;
  @Column('text', { nullable: true }) originalitySignal!: Provenance['signal'] | null;
  @Column('text', { nullable: true }) originalityEvidence!: string | null;
  @Column('text', { nullable: true }) originName!: string | null;

  @Column('text', { nullable: true }) primaryLabel!: TopicLabel | null;
  @Column('text', { nullable: true }) modelLabel!: TopicLabel | null;
  @Column('float8', { nullable: true }) labelConfidence!: number | null;
  @Column('text', { nullable: true }) alternateLabel!: TopicLabel | null;
  @Column('float8', { nullable: true }) alternateConfidence!: number | null;
  @Column('text', { nullable: true }) labelModelVersion!: string | null;
  @Column('timestamptz', { nullable: true }) labeledAt!: Date | null;
  @Column('text', { nullable: true }) correctedLabel!: TopicLabel | null;
  @Column('timestamptz', { nullable: true }) correctedAt!: Date | null;

  @Column('text', { nullable: true }) entityModelVersion!: string | null;
  @Column('timestamptz', { nullable: true }) analyzedAt!: Date | null;
  @Column('text', { nullable: true }) locality!: Locality | null;
  @Column('text', { nullable: true }) modelLocality!: Locality | null;
  @Column('text', { nullable: true }) correctedLocality!: Locality | 'none' | null;
  @Column('text', { nullable: true }) placeName!: string | null;
  @Column('text', { nullable: true }) placeState!: string | null;
  @Column('text', { nullable: true }) placeCountyFips!: string | null;
  @Column('float8', { nullable: true }) placeLatitude!: number | null;
  @Column('float8', { nullable: true }) placeLongitude!: number | null;
}

@Entity('article_search')
export class ArticleWords {
  @PrimaryColumn('bigint') articleId!: number;
  @Column('tsvector') words!: string;
}

@Entity('article_entities')
export class EntityMention {
  @PrimaryColumn('bigint') articleId!: number;
  @Column('text') text!: string;
  @Column('text') category!: EntityCategory;
  @PrimaryColumn('integer') startOffset!: number;
  @Column('integer') endOffset!: number;
  @Column('text', { nullable: true }) gazetteerName!: string | null;
  @Column('text') nameKey!: string;
  @Column('text', { nullable: true }) placeName!: string | null;
  @Column('text', { nullable: true }) state!: string | null;
  @Column('text', { nullable: true }) countyFips!: string | null;
  @Column('float8', { nullable: true }) latitude!: number | null;
  @Column('float8', { nullable: true }) longitude!: number | null;
}

@Entity('article_authors')
export class ArticleAuthor {
  @PrimaryColumn('bigint') articleId!: number;
  @PrimaryColumn('text') nameKey!: string;
  @Column('text') name!: string;
  @Column('text') kind!: AuthorKind;
  @Column('text') source!: string;
  /** Whether the article's own page shows that it came from elsewhere. */
  @Column('boolean') isBorrowed!: boolean;
}
