import type { DocumentType, Sport } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A collection's pages share a hash. Any other document has page size and index 0. */
@Entity('documents')
export class DocumentPage {
  @PrimaryColumn('text') sourceUrlHash!: string;
  @PrimaryColumn('integer') pageSize!: number;
  @PrimaryColumn('integer') pageIndex!: number;
  @Column('text') uri!: string;
  @Column('text') sport!: Sport;
  @Column('integer', { nullable: true }) seasonYear!: number | null;
  @Column('text') documentType!: DocumentType;
  @Column('text') body!: string;
  @Column('text') contentHash!: string;
  @Column('timestamptz') fetchedAt!: Date;
  @Column('timestamptz') changedAt!: Date;
}

/** An address that ESPN has answered in full. */
@Entity('document_addresses')
export class DocumentAddress {
  @PrimaryColumn('text') hash!: string;
  @Column('text') uri!: string;
  /** Null for a remembered 404. */
  @Column('text', { nullable: true }) sourceUrlHash!: string | null;
  /** The document that it had before it answered 404. The tables still hold its rows. */
  @Column('text', { nullable: true }) withdrawnHash!: string | null;
  /** It belongs to a game that had settled when it was fetched. */
  @Column('boolean') isFinal!: boolean;
  @Column('timestamptz') fetchedAt!: Date;
}

@Entity('espn_origin')
export class EspnOrigin {
  @PrimaryColumn('boolean') isOnlyRow!: boolean;
  @Column('text') origin!: string;
}
