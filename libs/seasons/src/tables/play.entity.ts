import { Column, Entity, PrimaryColumn } from 'typeorm';
import { SeasonRow } from './season-row.js';

export type FootballKind =
  | 'rush'
  | 'pass'
  | 'sack'
  | 'punt'
  | 'field_goal'
  | 'kickoff'
  | 'penalty'
  | 'try'
  | 'stoppage'
  | 'repeat'
  | 'other';
export type PlayKind = FootballKind | 'shot' | 'pitch';

export type DriveOutcome =
  | 'touchdown'
  | 'field_goal'
  | 'missed_field_goal'
  | 'punt'
  | 'downs'
  | 'interception'
  | 'fumble'
  | 'safety'
  | 'interception_touchdown'
  | 'fumble_touchdown'
  | 'punt_touchdown'
  | 'missed_field_goal_touchdown'
  | 'end_of_half'
  | 'end_of_game';

export type ShotResult = 'made' | 'goal' | 'saved' | 'missed' | 'blocked';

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
  @Column('text', { nullable: true }) outcome!: DriveOutcome | null;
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
  @Column('text', { nullable: true }) kind!: PlayKind | null;
  @Column('text', { nullable: true }) offenseTeamId!: string | null;
  @Column('integer', { nullable: true }) endDown!: number | null;
  @Column('integer', { nullable: true }) endDistance!: number | null;
  @Column('integer', { nullable: true }) endYardLine!: number | null;
  @Column('integer', { nullable: true }) endYardsToEndzone!: number | null;
  @Column('text', { nullable: true }) endTeamId!: string | null;
  @Column('text', { nullable: true }) tryType!: string | null;
  @Column('integer', { nullable: true }) tryPoints!: number | null;
  /** The last play before it that is no stoppage. */
  @Column('text', { nullable: true }) previousPlayId!: string | null;
  @Column('integer', { nullable: true }) cleanDown!: number | null;
  @Column('integer', { nullable: true }) cleanDistance!: number | null;
  @Column('integer', { nullable: true }) yardsToGoal!: number | null;
  @Column('integer', { nullable: true }) yardsGained!: number | null;
  @Column('integer', { nullable: true }) cleanPeriod!: number | null;
  @Column('integer', { nullable: true }) offensePoints!: number | null;
  @Column('text', { nullable: true }) passerId!: string | null;
  @Column('text', { nullable: true }) rusherId!: string | null;
  @Column('text', { nullable: true }) receiverId!: string | null;
  @Column('boolean', { nullable: true }) isCompletion!: boolean | null;
  @Column('boolean', { nullable: true }) isInterception!: boolean | null;
  @Column('boolean', { nullable: true }) isFumbleLost!: boolean | null;
  @Column('boolean', { nullable: true }) isTouchdown!: boolean | null;
  @Column('boolean', { nullable: true }) isFirstDown!: boolean | null;
  @Column('boolean', { nullable: true }) isDropback!: boolean | null;
  @Column('boolean', { nullable: true }) isKneel!: boolean | null;
  @Column('boolean', { nullable: true }) isClockStale!: boolean | null;
  @Column('integer', { nullable: true }) scoreDifference!: number | null;
  @Column('boolean', { nullable: true }) isSuccess!: boolean | null;
  @Column('float8', { nullable: true }) expectedPoints!: number | null;
  @Column('float8', { nullable: true }) epa!: number | null;
  @Column('text', { nullable: true }) inningHalf!: string | null;
  @Column('integer', { nullable: true }) outs!: number | null;
  @Column('integer', { nullable: true }) balls!: number | null;
  @Column('integer', { nullable: true }) strikes!: number | null;
  @Column('text', { nullable: true }) atBatId!: string | null;
  @Column('integer', { nullable: true }) pitchNumber!: number | null;
  @Column('text', { nullable: true }) pitchType!: string | null;
  @Column('float8', { nullable: true }) pitchVelocity!: number | null;
  @Column('float8', { nullable: true }) pitchX!: number | null;
  @Column('float8', { nullable: true }) pitchY!: number | null;
  @Column('text', { nullable: true }) alternativeTypeId!: string | null;
  @Column('text', { nullable: true }) alternativeType!: string | null;
  @Column('float8', { nullable: true }) shotX!: number | null;
  @Column('float8', { nullable: true }) shotY!: number | null;
  @Column('text', { nullable: true }) shotResult!: ShotResult | null;
  @Column('integer', { nullable: true }) shotPoints!: number | null;
  @Column('integer', { nullable: true }) shotDistance!: number | null;
  @Column('text', { nullable: true }) shotType!: string | null;
  @Column('text', { nullable: true }) shooterId!: string | null;
  @Column('text', { nullable: true }) assisterId!: string | null;
  @Column('text', { nullable: true }) secondAssisterId!: string | null;
  @Column('text', { nullable: true }) blockerId!: string | null;
  @Column('text', { nullable: true }) goalieId!: string | null;
  @Column('text', { nullable: true }) strength!: string | null;
  @Column('boolean', { nullable: true }) isEmptyNet!: boolean | null;
  @Column('boolean', { nullable: true }) isShootout!: boolean | null;
  @Column('text', { nullable: true }) batterId!: string | null;
  @Column('text', { nullable: true }) pitcherId!: string | null;
  @Column('text', { nullable: true }) onFirstId!: string | null;
  @Column('text', { nullable: true }) onSecondId!: string | null;
  @Column('text', { nullable: true }) onThirdId!: string | null;
  @Column('integer', { nullable: true }) outsBefore!: number | null;
  /** Set on the one row that stands for its at-bat. */
  @Column('text', { nullable: true }) atBatResult!: string | null;
}

/** ESPN's estimate after a play. It may name a play that ESPN does not list. */
@Entity('win_probabilities')
export class WinProbability extends SeasonRow {
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') playId!: string;
  @Column('integer', { nullable: true }) ordinal!: number | null;
  @Column('float8', { nullable: true }) homeWinProbability!: number | null;
  @Column('float8', { nullable: true }) tieProbability!: number | null;
}
