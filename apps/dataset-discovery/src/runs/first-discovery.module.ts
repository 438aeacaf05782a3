import { Module, type OnModuleDestroy } from '@nestjs/common';
import { makeNewSourcesDue } from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import { Chore, finishChores } from '@sluice/platform/runtime';

/** For the processor's ENABLE_DISCOVERY: a source that was never visited does not wait for its dataset's schedule. */
@Module({})
export class FirstDiscoveryModule implements OnModuleDestroy {
  constructor(private readonly database: Database) {}

  @Chore('Looking for new sources', 5000)
  lookForNewSources(): Promise<void> {
    return makeNewSourcesDue(this.database);
  }

  onModuleDestroy(): Promise<void> {
    return finishChores(this);
  }
}
