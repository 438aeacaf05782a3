import { Module } from '@nestjs/common';
import { makeNewOutletsDue } from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import { BackgroundService, WorkLoop } from '@sluice/platform/work';

/** For the processor's ENABLE_DISCOVERY: an outlet that was never visited does not wait for its dataset's schedule. */
@Module({})
export class FirstDiscoveryModule extends BackgroundService {
  protected readonly loops = [
    WorkLoop.every('Looking for new outlets', 5000, () => makeNewOutletsDue(this.database)),
  ];

  constructor(private readonly database: Database) {
    super();
  }
}
