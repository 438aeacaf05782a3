import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('source_places')
export class SourcePlace {
  @PrimaryColumn('integer') sourceId!: number;
  @Column('text', { array: true }) listed!: (string | null)[];
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) state!: string | null;
  @Column('text', { nullable: true }) countyFips!: string | null;
  @Column('float8', { nullable: true }) latitude!: number | null;
  @Column('float8', { nullable: true }) longitude!: number | null;
  @Column('text', { nullable: true }) note!: string | null;
}

@Entity('dataset_wire_services')
export class DatasetWireService {
  @PrimaryColumn('integer') datasetId!: number;
  @PrimaryColumn('text') name!: string;
}

@Entity('dataset_labels')
export class DatasetLabel {
  @PrimaryColumn('bigint') articleId!: number;
  @PrimaryColumn('integer') datasetId!: number;
  @Column('text', { nullable: true }) modelLabel!: string | null;
  @Column('float8', { nullable: true }) confidence!: number | null;
  @Column('text', { nullable: true }) modelVersion!: string | null;
  @Column('text', { nullable: true }) correctedLabel!: string | null;
}

@Entity('dataset_agreements')
export class DatasetAgreement {
  @PrimaryColumn('integer') datasetId!: number;
  @Column('jsonb') result!: object;
  @Column('timestamptz') measuredAt!: Date;
}
