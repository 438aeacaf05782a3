import { Module } from '@nestjs/common';
import { Database } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { loadCrawlConfig } from './crawl-settings.js';
import { Crawler } from './crawler.js';

@Module({
  providers: [
    {
      provide: Crawler,
      inject: [Database, Outbox],
      useFactory: (database: Database, outbox: Outbox) => new Crawler(database, outbox, loadCrawlConfig()),
    },
  ],
  exports: [Crawler],
})
export class CrawlingModule {}
