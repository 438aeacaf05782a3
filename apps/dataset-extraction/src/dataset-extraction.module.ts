import { Module } from '@nestjs/common';
import { CrawlingModule } from '@sluice/news/crawling';
import { CaptureFetchingJobModule, CaptureFetchingModule } from './archives/capture-fetching.module.js';
import { HostFetcher } from './fetching/host-fetcher.js';
import { ResultWriter } from './fetching/result-writer.js';
import { StoredPageReader } from './reading/stored-page-reader.js';
import { ExtractionJob } from './runs/extraction-job.js';
import { ExtractionService } from './runs/extraction-service.js';
import { LinkVerifier } from './verification/link-verifier.js';
import { VerificationService } from './verification/verification-service.js';

/** Extraction from stored pages. It makes no request. */
@Module({ providers: [ResultWriter, StoredPageReader], exports: [ResultWriter, StoredPageReader] })
export class StoredPagesModule {}

/** Verification and extraction as a one-shot job. It starts nothing by itself. */
@Module({
  imports: [CrawlingModule, StoredPagesModule, CaptureFetchingJobModule],
  providers: [LinkVerifier, HostFetcher, ExtractionJob],
  exports: [HostFetcher],
})
export class ExtractionJobModule {}

/** Verification as a service, for every dataset. It makes no request. */
@Module({ providers: [LinkVerifier], controllers: [VerificationService] })
export class LinkVerificationModule {}

/** Extraction of verified links as a service, for every dataset. */
@Module({
  imports: [CrawlingModule, StoredPagesModule, ExtractionJobModule, CaptureFetchingModule],
  controllers: [ExtractionService],
})
export class DatasetExtractionModule {}
