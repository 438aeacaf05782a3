import { Module, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '@sluice/platform/database';
import { WorkLoop } from '@sluice/platform/work';

const POLL_MS = 5000;

/** For the processor's ENABLE_DISCOVERY: a source that was never visited does not wait for its dataset's schedule. */
@Module({})
export class FirstDiscoveryModule implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new WorkLoop('Looking for new sources', async () => {
    await this.database.query(
      `UPDATE dataset_sources SET discovery_due_at = now(), correlation_id = gen_random_uuid()
       WHERE is_discovered AND discovery_due_at IS NULL AND discovery_attempts = 0
         AND source_id IN (SELECT id FROM sources WHERE last_discovered_at IS NULL)
         AND dataset_id IN (SELECT id FROM datasets WHERE cron IS NOT NULL)`,
    );
    return POLL_MS;
  });

  constructor(private readonly database: Database) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }
}
