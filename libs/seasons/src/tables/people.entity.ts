import { Column, Entity, PrimaryColumn } from 'typeorm';
import { SeasonRow } from './season-row.js';

@Entity('athletes')
export class Athlete extends SeasonRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) displayName!: string | null;
  @Column('text', { nullable: true }) firstName!: string | null;
  @Column('text', { nullable: true }) lastName!: string | null;
  @Column('date', { nullable: true }) dateOfBirth!: string | null;
  @Column('text', { nullable: true }) birthCity!: string | null;
  @Column('text', { nullable: true }) birthState!: string | null;
  @Column('text', { nullable: true }) birthCountry!: string | null;
  @Column('integer', { nullable: true }) asOfSeason!: number | null;
}

@Entity('athlete_seasons')
export class AthleteSeason extends SeasonRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') athleteId!: string;
  @Column('text', { nullable: true }) teamId!: string | null;
  @Column('text', { nullable: true }) jersey!: string | null;
  @Column('text', { nullable: true }) positionId!: string | null;
  @Column('text', { nullable: true }) position!: string | null;
  @Column('float8', { nullable: true }) heightInches!: number | null;
  @Column('float8', { nullable: true }) weightPounds!: number | null;
  @Column('integer', { nullable: true }) experienceYears!: number | null;
  @Column('text', { nullable: true }) experience!: string | null;
  @Column('text', { nullable: true }) status!: string | null;
}

@Entity('coach_seasons')
export class CoachSeason extends SeasonRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') coachId!: string;
  @Column('text', { nullable: true }) teamId!: string | null;
  @Column('text', { nullable: true }) firstName!: string | null;
  @Column('text', { nullable: true }) lastName!: string | null;
}
