import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('datasets')
export class Dataset {
  @PrimaryGeneratedColumn('identity', { generatedIdentity: 'BY DEFAULT' })
  id!: number;

  @Column('text')
  slug!: string;

  @Column('float8', { name: 'inter_request_min', default: 5 })
  interRequestMin!: number;

  @Column('float8', { name: 'inter_request_max', default: 15 })
  interRequestMax!: number;

  @Column('float8', { name: 'batch_sleep_seconds', default: 30 })
  batchSleepSeconds!: number;

  @Column('float8', { name: 'captcha_backoff_base', default: 1800 })
  captchaBackoffBase!: number;

  @Column('float8', { name: 'captcha_backoff_max', default: 7200 })
  captchaBackoffMax!: number;

  @Column('integer', { name: 'batch_size', default: 20 })
  batchSize!: number;

  @Column('integer', { name: 'max_articles', default: 500 })
  maxArticles!: number;

  @Column('integer', { name: 'days_back', nullable: true })
  daysBack!: number | null;

  @Column('integer', { name: 'max_concurrent_requests', nullable: true })
  maxConcurrentRequests!: number | null;

  @Column('integer', { name: 'max_requests_per_day', nullable: true })
  maxRequestsPerDay!: number | null;

  @Column('text', { nullable: true, default: '0 6 * * *' })
  cron!: string | null;

  @Column('timestamptz', { name: 'next_discovery_at', nullable: true })
  nextDiscoveryAt!: Date | null;

  @Column('timestamptz', { name: 'created_at', default: () => 'now()' })
  createdAt!: Date;
}
