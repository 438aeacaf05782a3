import type { Envelope, SeasonCompleted, SeasonStalled } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

export type SeasonNews = Envelope & (SeasonCompleted | SeasonStalled);

@Entity('notifications')
export class Notification {
  @PrimaryColumn('uuid') messageId!: string;
  @PrimaryColumn('text') channel!: string;
  @Column('uuid') correlationId!: string;
  @Column('text') routingKey!: string;
  @Column('jsonb') message!: SeasonNews;
  @Column('text') state!: 'pending' | 'sent' | 'failed';
  @Column('integer') attempts!: number;
  @Column('timestamptz') dueAt!: Date;
}
