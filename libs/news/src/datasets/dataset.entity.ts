import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('datasets')
export class Dataset {
  @PrimaryGeneratedColumn('identity', { generatedIdentity: 'BY DEFAULT' }) id!: number;
  @Column('text') slug!: string;
  @Column('float8', { default: 5 }) interRequestMin!: number;
  @Column('float8', { default: 15 }) interRequestMax!: number;
  @Column('float8', { default: 30 }) batchSleepSeconds!: number;
  @Column('float8', { default: 1800 }) captchaBackoffBase!: number;
  @Column('float8', { default: 7200 }) captchaBackoffMax!: number;
  @Column('integer', { default: 20 }) batchSize!: number;
  @Column('integer', { default: 500 }) maxArticles!: number;
  @Column('integer', { nullable: true }) daysBack!: number | null;
  @Column('integer', { nullable: true }) maxConcurrentRequests!: number | null;
  @Column('integer', { nullable: true }) maxRequestsPerDay!: number | null;
  /** How long the pages that gave no article are kept. Null is for ever. */
  @Column('integer', { nullable: true }) keepRejectedDays!: number | null;
  @Column('boolean', { default: false }) archiveFallback!: boolean;
  @Column('boolean', { default: false }) pagesOnly!: boolean;
  @Column('text', { nullable: true, default: '0 6 * * *' }) cron!: string | null;
  @Column('timestamptz', { nullable: true }) nextDiscoveryAt!: Date | null;
  @Column('timestamptz', { default: () => 'now()' }) createdAt!: Date;
}
