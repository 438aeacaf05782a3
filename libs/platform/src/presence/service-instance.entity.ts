import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A service in a process that has not shut down cleanly. */
@Entity('service_instances')
export class ServiceInstance {
  @PrimaryColumn('uuid') id!: string;
  @PrimaryColumn('text') service!: string;
  @Column('text') hostname!: string;
  @Column('integer') pid!: number;
  @Column('text') version!: string;
  @Column('timestamptz') startedAt!: Date;
  @Column('timestamptz') seenAt!: Date;
}
