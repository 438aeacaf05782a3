import { Injectable, Module, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { ArchivesModule, queueLookupsOfMissingLinks } from '@sluice/news/archives';
import { Database } from '@sluice/platform/database';
import { Chore, finishChores } from '@sluice/platform/runtime';
import { CaptureFetcher } from './capture-fetcher.js';

const FALLBACK_EVERY_MS = 30_000;

/** Fetching as part of a one-shot job. It starts nothing by itself. */
@Module({ imports: [ArchivesModule], providers: [CaptureFetcher], exports: [CaptureFetcher, ArchivesModule] })
export class CaptureFetchingJobModule {}

@Injectable()
class CaptureFetchingService implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(
    private readonly database: Database,
    private readonly fetcher: CaptureFetcher,
  ) {}

  onApplicationBootstrap(): void {
    this.fetcher.worker.start();
  }

  @Chore('Looking for links that are gone', FALLBACK_EVERY_MS)
  queueFallbacks(): Promise<void> {
    return queueLookupsOfMissingLinks(this.database);
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.fetcher.worker.stop(), finishChores(this)]);
  }
}

@Module({ imports: [CaptureFetchingJobModule], providers: [CaptureFetchingService] })
export class CaptureFetchingModule {}
