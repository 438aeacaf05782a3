import { Column, Entity, PrimaryColumn } from 'typeorm';
import { SeasonRow } from './season-row.js';

export interface Participant {
  athleteId: string | null;
  type: string | null;
}

@Entity('drives')
export class Drive extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('integer', { nullable: true }) sequenceNumber!: number | null;
  @Column('text', { nullable: true }) teamId!: string | null;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('text', { nullable: true }) result!: string | null;
  @Column('boolean', { nullable: true }) isScore!: boolean | null;
  @Column('integer', { nullable: true }) yards!: number | null;
  @Column('integer', { nullable: true }) offensivePlays!: number | null;
  @Column('float8', { nullable: true }) elapsedSeconds!: number | null;
  @Column('integer', { nullable: true }) startPeriod!: number | null;
  @Column('float8', { nullable: true }) startClockSeconds!: number | null;
  @Column('integer', { nullable: true }) startYardLine!: number | null;
  @Column('integer', { nullable: true }) endPeriod!: number | null;
  @Column('float8', { nullable: true }) endClockSeconds!: number | null;
  @Column('integer', { nullable: true }) endYardLine!: number | null;
}

@Entity('plays')
export class Play extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) driveId!: string | null;
  @Column('integer', { nullable: true }) ordinal!: number | null;
  @Column('bigint', { nullable: true }) sequenceNumber!: string | null;
  @Column('text', { nullable: true }) teamId!: string | null;
  @Column('text', { nullable: true }) typeId!: string | null;
  @Column('text', { nullable: true }) type!: string | null;
  @Column('text', { nullable: true }) text!: string | null;
  @Column('integer', { nullable: true }) period!: number | null;
  @Column('float8', { nullable: true }) clockSeconds!: number | null;
  @Column('integer', { nullable: true }) awayScore!: number | null;
  @Column('integer', { nullable: true }) homeScore!: number | null;
  @Column('boolean', { nullable: true }) isScoringPlay!: boolean | null;
  @Column('integer', { nullable: true }) scoreValue!: number | null;
  @Column('integer', { nullable: true }) down!: number | null;
  @Column('integer', { nullable: true }) distance!: number | null;
  @Column('integer', { nullable: true }) yardLine!: number | null;
  @Column('integer', { nullable: true }) yardsToEndzone!: number | null;
  @Column('integer', { nullable: true }) yards!: number | null;
  @Column('timestamptz', { nullable: true }) wallclock!: Date | null;
  @Column('jsonb', { nullable: true }) participants!: Participant[] | null;
}
