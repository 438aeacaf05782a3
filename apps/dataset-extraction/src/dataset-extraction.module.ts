import { Controller, Module } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues } from '@sluice/contracts';
import { ArchivesModule, queueLookupsOfMissingLinks } from '@sluice/news/archives';
import { CrawlingModule } from '@sluice/news/crawling';
import { deleteExpiredPages } from '@sluice/news/links';
import { Database, type Transaction } from '@sluice/platform/database';
import { BackgroundService, WorkLoop } from '@sluice/platform/work';
import { CaptureFetcher } from './archives/capture-fetcher.js';
import { CopyReader } from './copy-reader.js';
import { Extraction } from './extraction.js';
import { HostFetcher } from './fetching/host-fetcher.js';
import { ResultWriter } from './fetching/result-writer.js';
import { LinkVerifier } from './verification/link-verifier.js';

const LOOK_UP_EVERY_MS = 30_000;
const PRUNE_EVERY_MS = 3_600_000;

/** Extraction from the copies that are kept. It makes no request. */
@Module({ providers: [CopyReader], exports: [CopyReader] })
export class CopiesModule {}

/** What verification and extraction can do. It starts nothing by itself, so a command can run it once. */
@Module({
  imports: [ArchivesModule, CrawlingModule, CopiesModule],
  providers: [CaptureFetcher, Extraction, HostFetcher, LinkVerifier, ResultWriter],
  exports: [CaptureFetcher, Extraction, CopiesModule],
})
export class ExtractionModule {}

/** The tables are the backlog, so a message only saves the wait for a poll. */
@Controller()
class VerificationLoops extends BackgroundService {
  protected readonly loops;

  constructor(private readonly verifier: LinkVerifier) {
    super();
    this.loops = [verifier.loop];
  }

  @EventPattern<string>(NewsQueues.verification.name)
  wake(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => this.verifier.loop.wake());
  }
}

@Controller()
class ExtractionLoops extends BackgroundService {
  protected readonly loops;

  constructor(
    database: Database,
    captures: CaptureFetcher,
    private readonly extraction: Extraction,
    private readonly reader: CopyReader,
  ) {
    super();
    this.loops = [
      extraction.dueLinks,
      reader.loop,
      captures.worker,
      WorkLoop.every('Looking for links that are gone', LOOK_UP_EVERY_MS, () =>
        queueLookupsOfMissingLinks(database),
      ),
      WorkLoop.every('Deleting old rejected pages', PRUNE_EVERY_MS, () => deleteExpiredPages(database)),
    ];
  }

  @EventPattern<string>(NewsQueues.extraction.name)
  wake(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => {
      this.extraction.dueLinks.wake();
      this.reader.loop.wake();
    });
  }
}

/** Verification as a service, for every dataset. It makes no request. */
@Module({ providers: [LinkVerifier], controllers: [VerificationLoops] })
export class LinkVerificationModule {}

/** Extraction of verified links as a service, for every dataset. */
@Module({ imports: [ExtractionModule], controllers: [ExtractionLoops] })
export class DatasetExtractionModule {}
