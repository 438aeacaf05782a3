import { Module } from '@nestjs/common';
import { Browser, findBrowser } from '@sluice/news/rendering';
import { CrawlConfig, loadCrawlConfig } from './crawl-settings.js';
import { Crawler } from './crawler.js';
import { HostLeases } from './host-leases.js';
import { PacedSender } from './paced-sender.js';
import { PageBacklog } from './page-backlog.js';
import { RequestQuotas } from './request-quotas.js';
import { RobotsCache } from './robots-cache.js';

/** What discovery and extraction share in one process: connections, leases, quotas and robots.txt. */
@Module({
  providers: [
    { provide: CrawlConfig, useFactory: () => loadCrawlConfig() },
    {
      provide: Browser,
      useFactory: ({ settings }: CrawlConfig) => new Browser(findBrowser(), settings.contactUrl),
      inject: [CrawlConfig],
    },
    Crawler,
    HostLeases,
    PacedSender,
    PageBacklog,
    RequestQuotas,
    RobotsCache,
  ],
  exports: [CrawlConfig, Crawler, HostLeases, PageBacklog],
})
export class CrawlingModule {}
