import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ReferencedRow, SeasonRow } from './season-row.js';

@Entity('contests')
export class Contest extends ReferencedRow {
  @PrimaryColumn('text') id!: string;
  @Column('integer', { nullable: true }) seasonYear!: number | null;
  @Column('text', { nullable: true }) seasonTypeId!: string | null;
  @Column('integer', { nullable: true }) week!: number | null;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) shortName!: string | null;
  @Column('timestamptz', { nullable: true }) startTime!: Date | null;
  @Column('boolean', { nullable: true }) isTimeValid!: boolean | null;
  @Column('text', { nullable: true }) venueId!: string | null;
  @Column('text', { nullable: true }) homeTeamId!: string | null;
  @Column('text', { nullable: true }) awayTeamId!: string | null;
  @Column('integer', { nullable: true }) homeScore!: number | null;
  @Column('integer', { nullable: true }) awayScore!: number | null;
  @Column('text', { nullable: true }) winnerTeamId!: string | null;
  @Column('text', { nullable: true }) status!: string | null;
  @Column('text', { nullable: true }) state!: string | null;
  @Column('boolean', { nullable: true }) isCompleted!: boolean | null;
  @Column('integer', { nullable: true }) period!: number | null;
  @Column('integer', { nullable: true }) attendance!: number | null;
  @Column('boolean', { nullable: true }) isNeutralSite!: boolean | null;
  @Column('boolean', { nullable: true }) isConferenceGame!: boolean | null;
  @Column('text', { nullable: true }) type!: string | null;
  @Column('text', { nullable: true }) typeAbbreviation!: string | null;
  @Column('text', { nullable: true }) note!: string | null;
  @Column('boolean') isStatusFromSummary!: boolean;
}

@Entity('competitors')
export class Competitor extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') homeAway!: string;
  @Column('integer', { nullable: true }) seasonYear!: number | null;
  @Column('text', { nullable: true }) teamId!: string | null;
  @Column('integer', { nullable: true }) score!: number | null;
  @Column('boolean', { nullable: true }) isWinner!: boolean | null;
  @Column('integer', { nullable: true }) rank!: number | null;
  @Column('integer', { nullable: true }) reportedScore!: number | null;
  @Column('boolean', { nullable: true }) reportedWinner!: boolean | null;
  @Column('boolean') isScoreFromSummary!: boolean;
}

@Entity('line_scores')
export class LineScore extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') teamId!: string;
  @PrimaryColumn('integer') period!: number;
  @Column('integer', { nullable: true }) score!: number | null;
}

@Entity('team_game_statistics')
export class TeamGameStatistic extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') teamId!: string;
  @PrimaryColumn('text') category!: string;
  @PrimaryColumn('text') name!: string;
  @Column('float8', { nullable: true }) value!: number | null;
  @Column('text', { nullable: true }) displayValue!: string | null;
}

@Entity('roster_entries')
export class RosterEntry extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') teamId!: string;
  @PrimaryColumn('text') athleteId!: string;
  @Column('text', { nullable: true }) displayName!: string | null;
  @Column('text', { nullable: true }) jersey!: string | null;
  @Column('text', { nullable: true }) positionId!: string | null;
  @Column('boolean', { nullable: true }) isStarter!: boolean | null;
  @Column('boolean', { nullable: true }) didNotPlay!: boolean | null;
}

@Entity('player_game_statistics')
export class PlayerGameStatistic extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') teamId!: string;
  @PrimaryColumn('text') athleteId!: string;
  @PrimaryColumn('text') category!: string;
  @PrimaryColumn('text') name!: string;
  @Column('float8', { nullable: true }) value!: number | null;
  @Column('text', { nullable: true }) displayValue!: string | null;
}

@Entity('odds')
export class Odds extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') providerId!: string;
  @Column('text', { nullable: true }) provider!: string | null;
  @Column('text', { nullable: true }) details!: string | null;
  /** The home team's: negative when it is the favourite. */
  @Column('float8', { nullable: true }) spread!: number | null;
  /** The game's other lines show that `spread` has the wrong sign. */
  @Column('boolean', { nullable: true }) isSpreadReversed!: boolean | null;
  @Column('float8', { nullable: true }) overUnder!: number | null;
  @Column('float8', { nullable: true }) overOdds!: number | null;
  @Column('float8', { nullable: true }) underOdds!: number | null;
  @Column('float8', { nullable: true }) homeMoneyLine!: number | null;
  @Column('float8', { nullable: true }) awayMoneyLine!: number | null;
  @Column('float8', { nullable: true }) homeSpreadOdds!: number | null;
  @Column('float8', { nullable: true }) awaySpreadOdds!: number | null;
}
