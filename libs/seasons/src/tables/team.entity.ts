import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ReferencedRow, SeasonRow } from './season-row.js';

@Entity('venues')
export class Venue extends ReferencedRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) city!: string | null;
  @Column('text', { nullable: true }) state!: string | null;
  @Column('text', { nullable: true }) zipCode!: string | null;
  @Column('text', { nullable: true }) country!: string | null;
  @Column('integer', { nullable: true }) capacity!: number | null;
  @Column('boolean', { nullable: true }) isGrass!: boolean | null;
  @Column('boolean', { nullable: true }) isIndoor!: boolean | null;
}

@Entity('franchises')
export class Franchise extends ReferencedRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) displayName!: string | null;
  @Column('text', { nullable: true }) location!: string | null;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) abbreviation!: string | null;
  @Column('text', { nullable: true }) slug!: string | null;
  @Column('text', { nullable: true }) color!: string | null;
  @Column('boolean', { nullable: true }) isActive!: boolean | null;
  @Column('text', { nullable: true }) venueId!: string | null;
}

@Entity('team_seasons')
export class TeamSeason extends ReferencedRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) displayName!: string | null;
  @Column('text', { nullable: true }) location!: string | null;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) abbreviation!: string | null;
  @Column('text', { nullable: true }) slug!: string | null;
  @Column('text', { nullable: true }) color!: string | null;
  @Column('boolean', { nullable: true }) isActive!: boolean | null;
  @Column('text', { nullable: true }) venueId!: string | null;
  @Column('boolean', { nullable: true }) isAllStar!: boolean | null;
  @Column('text', { nullable: true }) franchiseId!: string | null;
  @Column('text', { nullable: true }) groupId!: string | null;
}

@Entity('group_seasons')
export class GroupSeason extends SeasonRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) shortName!: string | null;
  @Column('text', { nullable: true }) abbreviation!: string | null;
  @Column('boolean', { nullable: true }) isConference!: boolean | null;
  @Column('text', { nullable: true }) parentId!: string | null;
}

@Entity('group_teams')
export class GroupTeam extends SeasonRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') groupId!: string;
  @PrimaryColumn('text') teamId!: string;
}

@Entity('rankings')
export class Ranking extends SeasonRow {
  @PrimaryColumn('integer') seasonYear!: number;
  @PrimaryColumn('text') pollId!: string;
  @PrimaryColumn('text') seasonTypeId!: string;
  @PrimaryColumn('integer') week!: number;
  @PrimaryColumn('text') teamId!: string;
  @Column('text', { nullable: true }) pollName!: string | null;
  @Column('integer', { nullable: true }) rank!: number | null;
  @Column('integer', { nullable: true }) previousRank!: number | null;
  @Column('float8', { nullable: true }) points!: number | null;
  @Column('integer', { nullable: true }) firstPlaceVotes!: number | null;
  @Column('text', { nullable: true }) record!: string | null;
  @Column('timestamptz', { nullable: true }) publishedAt!: Date | null;
}
