import { Module } from '@nestjs/common';
import { CrawlingModule } from '@sluice/news/crawling';
import { CaptureListingModule } from './archives/capture-listing.module.js';
import { DiscoveryJob } from './runs/discovery-job.js';
import { DiscoveryService } from './runs/discovery-service.js';
import { SourceDiscoverer } from './sources/source-discoverer.js';

/** Discovery as a one-shot job. It starts nothing by itself. */
@Module({
  imports: [CrawlingModule],
  providers: [SourceDiscoverer, DiscoveryJob],
  exports: [SourceDiscoverer],
})
export class DiscoveryJobModule {}

/** Discovery as a service, for every dataset. */
@Module({
  imports: [CrawlingModule, DiscoveryJobModule, CaptureListingModule],
  controllers: [DiscoveryService],
})
export class DatasetDiscoveryModule {}
