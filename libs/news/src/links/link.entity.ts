import type { CaptureOrigin, LinkCause, LinkStatus } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('candidate_links')
export class Link {
  @PrimaryColumn('bigint') id!: number;
  @Column('text') url!: string;
  @Column('text') urlKey!: string;
  @Column('text') source!: string;
  @Column('text') status!: LinkStatus;
  @Column('text', { nullable: true }) cause!: LinkCause | null;
  @Column('text', { nullable: true }) reason!: string | null;
  /** What its listing said. */
  @Column('text', { nullable: true }) title!: string | null;
  @Column('timestamptz', { nullable: true }) publishedAt!: Date | null;
  /** A user named it, so it is followed to whatever site it leads to. */
  @Column('boolean') isImported!: boolean;
  /** Where redirects have led so far, the cookies that they set, and the host whose pace the next request takes. */
  @Column('text', { nullable: true }) redirectUrl!: string | null;
  @Column('text', { nullable: true }) redirectKey!: string | null;
  @Column('smallint') redirects!: number;
  @Column('text', { nullable: true }) cookies!: string | null;
  @Column('text') fetchHost!: string;
  @Column('bigint', { nullable: true }) duplicateOf!: number | null;
  /** Equal for the copies of one story. */
  @Column('bigint', { nullable: true }) storyHash!: number | null;
  /** Equal for links that got one answer which may be a notice in place of their stories. */
  @Column('bigint', { nullable: true }) answerHash!: number | null;
  /** When to fetch it next. Null when no request is wanted. */
  @Column('timestamptz', { nullable: true }) dueAt!: Date | null;
  @Column('smallint') attempts!: number;
  @Column('timestamptz') discoveredAt!: Date;
  @Column('timestamptz', { nullable: true }) fetchedAt!: Date | null;
}

@Entity('dataset_links')
export class DatasetLink {
  @PrimaryColumn('integer') datasetId!: number;
  @PrimaryColumn('bigint') candidateLinkId!: number;
  /** The import or discovery run that brought the link into the dataset. */
  @Column('uuid') correlationId!: string;
}

/** The hosts that a dataset's links are fetched from. Redirects lead to some that are not its outlets. */
@Entity('dataset_hosts')
export class DatasetHost {
  @PrimaryColumn('text') host!: string;
  @PrimaryColumn('integer') datasetId!: number;
}

/** A page that `articles` does not hold: one that was rejected or imported, or a story's second or later page. */
@Entity('link_pages')
export class LinkPage {
  @PrimaryColumn('bigint') candidateLinkId!: number;
  @PrimaryColumn('smallint') pageNumber!: number;
  /** After redirects. */
  @Column('text') url!: string;
  @Column('smallint') httpStatus!: number;
  @Column('text', { nullable: true }) contentType!: string | null;
  /** The response's own bytes, gzipped. */
  @Column('bytea') html!: Buffer;
  /** Set for a page that an archive fetched: which one, when, and where its copy lies. */
  @Column('text', { nullable: true }) archive!: CaptureOrigin | null;
  @Column('timestamptz', { nullable: true }) capturedAt!: Date | null;
  @Column('text', { nullable: true }) captureLocation!: string | null;
  /** It waits for extraction, which needs no request for it. */
  @Column('boolean') isUnread!: boolean;
  @Column('timestamptz') fetchedAt!: Date;
}
