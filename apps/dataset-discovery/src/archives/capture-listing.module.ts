import { Module, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { ArchivesModule } from '@sluice/news/archives';
import { CrawlingModule } from '@sluice/news/crawling';
import { CaptureLister } from './capture-lister.js';
import { LiveRules } from './live-rules.js';

/** Listing as a one-shot job. It starts nothing by itself. */
@Module({
  imports: [ArchivesModule, CrawlingModule],
  providers: [CaptureLister, LiveRules],
  exports: [CaptureLister],
})
export class CaptureListingJobModule {}

@Module({ imports: [CaptureListingJobModule] })
export class CaptureListingModule implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(private readonly lister: CaptureLister) {}

  onApplicationBootstrap(): void {
    this.lister.worker.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.lister.worker.stop();
  }
}
