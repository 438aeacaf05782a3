import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A message with its body, until it is published and every queue has handled it. */
@Entity('outbox')
export class OutboxMessage {
  @PrimaryColumn('uuid') messageId!: string;
  @Column('bigint') position!: number;
  @Column('text') routingKey!: string;
  @Column('uuid', { nullable: true }) correlationId!: string | null;
  @Column('uuid', { nullable: true }) causationId!: string | null;
  @Column('text', { nullable: true }) subject!: string | null;
  @Column('text') body!: string;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) publishedAt!: Date | null;
}

/** A message that one queue has yet to handle. */
@Entity('inbox')
export class InboxMessage {
  @PrimaryColumn('uuid') messageId!: string;
  @PrimaryColumn('text') queue!: string;
  @Column('timestamptz') dueAt!: Date;
  @Column('timestamptz', { nullable: true }) sentAt!: Date | null;
  @Column('integer') attempts!: number;
}

@Entity('message_log')
export class LoggedMessage {
  @PrimaryColumn('bigint') position!: number;
  @Column('uuid') messageId!: string;
  @Column('text') routingKey!: string;
  @Column('uuid', { nullable: true }) correlationId!: string | null;
  @Column('uuid', { nullable: true }) causationId!: string | null;
  @Column('text', { nullable: true }) subject!: string | null;
  @Column('timestamptz') createdAt!: Date;
}

@Entity('dead_letters')
export class DeadLetter {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') queue!: string;
  @Column('text') routingKey!: string;
  @Column('uuid', { nullable: true }) correlationId!: string | null;
  @Column('text', { nullable: true }) subject!: string | null;
  @Column('text') body!: string;
  @Column('text') reason!: string;
  @Column('integer') attempts!: number;
  @Column('timestamptz', { default: () => 'now()' }) createdAt!: Date;
}
