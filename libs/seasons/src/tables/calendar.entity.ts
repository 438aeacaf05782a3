import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ReferencedRow, SeasonRow } from './season-row.js';

@Entity('seasons')
export class Season extends ReferencedRow {
  @PrimaryColumn('integer') year!: number;
  @Column('text', { nullable: true }) displayName!: string | null;
  @Column('timestamptz', { nullable: true }) startDate!: Date | null;
  @Column('timestamptz', { nullable: true }) endDate!: Date | null;
}

@Entity('season_types')
export class SeasonType extends ReferencedRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) abbreviation!: string | null;
  @Column('text', { nullable: true }) slug!: string | null;
  @Column('timestamptz', { nullable: true }) startDate!: Date | null;
  @Column('timestamptz', { nullable: true }) endDate!: Date | null;
}

@Entity('season_weeks')
export class SeasonWeek extends SeasonRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') seasonTypeId!: string;
  @PrimaryColumn('integer') number!: number;
  @Column('text', { nullable: true }) label!: string | null;
  @Column('timestamptz', { nullable: true }) startDate!: Date | null;
  @Column('timestamptz', { nullable: true }) endDate!: Date | null;
}
