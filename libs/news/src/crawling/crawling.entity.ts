import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('robots_files')
export class RobotsFile {
  @PrimaryColumn('text') origin!: string;
  @Column('text') body!: string;
  @Column('timestamptz') fetchedAt!: Date;
}

/** What a feed, sitemap or page of an outlet held when it was last read. */
@Entity('source_listings')
export class StoredListing {
  @PrimaryColumn('integer') sourceId!: number;
  @PrimaryColumn('text') url!: string;
  @Column('text', { nullable: true }) etag!: string | null;
  @Column('text', { nullable: true }) lastModified!: string | null;
  /** Its parsed links as gzipped JSON, so that a 304 still yields them. */
  @Column('bytea') content!: Buffer;
  @Column('timestamptz') checkedAt!: Date;
}

@Entity('dataset_usage')
export class DatasetUsage {
  @PrimaryColumn('integer') datasetId!: number;
  @PrimaryColumn('date') day!: string;
  @Column('integer') requests!: number;
}

/** A request in flight, of a dataset that has a quota. */
@Entity('request_permits')
export class RequestPermit {
  @PrimaryColumn('uuid') id!: string;
  @Column('integer') datasetId!: number;
  @Column('timestamptz') expiresAt!: Date;
}
