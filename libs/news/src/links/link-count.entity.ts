import type { LinkCause, LinkStatus } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A link counts under its own status, and again under each stage that its article has reached. */
export type CountedStatus = LinkStatus | 'cleaned' | 'analyzed';

/** The counts as they were before the changes below. */
@Entity('link_counts')
export class StoredLinkCount {
  /** 0 counts all links, whichever datasets have them. */
  @PrimaryColumn('integer') datasetId!: number;
  @PrimaryColumn('text') source!: string;
  @PrimaryColumn('text') status!: CountedStatus;
  @PrimaryColumn('text') cause!: LinkCause | '';
  @PrimaryColumn('boolean') isDue!: boolean;
  @Column('bigint') links!: number;
}

/** A link has entered a state (`sign` is 1) or left it (-1). */
@Entity('link_changes')
export class LinkStateChange {
  @PrimaryColumn('bigint') id!: number;
  @Column('bigint') linkId!: number;
  @Column('smallint') sign!: number;
  @Column('text') source!: string;
  @Column('text') status!: CountedStatus;
  @Column('text') cause!: LinkCause | '';
  @Column('boolean') isDue!: boolean;
}

/** A link has joined a dataset (`sign` is 1) or left it (-1). */
@Entity('member_changes')
export class MemberChange {
  @PrimaryColumn('bigint') id!: number;
  @PrimaryColumn('bigint') linkId!: number;
  @Column('smallint') sign!: number;
  @Column('integer') datasetId!: number;
}
