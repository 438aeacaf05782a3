import type { Sport } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

export type GapCode =
  | 'no_line_scores'
  | 'line_scores_disagree'
  | 'no_team_statistics'
  | 'no_player_statistics'
  | 'no_plays'
  | 'plays_end_early'
  | 'plays_missing'
  | 'plays_in_excess'
  | 'plays_disagree';

/** Something that ESPN itself lacks for a finished game. */
@Entity('game_gaps')
export class GameGap {
  @PrimaryColumn('text') sport!: Sport;
  @PrimaryColumn('text') contestId!: string;
  @PrimaryColumn('text') code!: GapCode;
  @Column('integer', { nullable: true }) seasonYear!: number | null;
  @Column('text') detail!: string;
}
