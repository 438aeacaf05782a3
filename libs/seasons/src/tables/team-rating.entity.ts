import type { Sport } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A football team's EPA a play, as it would be against an average opponent on a neutral field. */
@Entity('team_ratings')
export class TeamRating {
  @PrimaryColumn('text') sport!: Sport;
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') teamId!: string;
  @Column('integer') games!: number;
  @Column('float8') offense!: number;
  /** What it allows, so lower is better. */
  @Column('float8') defense!: number;
  @Column('float8') net!: number;
}
