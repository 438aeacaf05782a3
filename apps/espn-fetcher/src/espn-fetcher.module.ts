import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { EspnSettings } from '@sluice/seasons/espn';
import { FetcherSignals } from './fetcher-signals.js';
import { EspnClient } from './fetching/espn-client.js';
import { FetchLoop } from './fetching/fetch-loop.js';
import { OutageDetector } from './fetching/outage-detector.js';
import { RefusalDetector } from './fetching/refusal-detector.js';
import { ResultRecorder } from './fetching/result-recorder.js';
import { RequestScheduler } from './requests/request-scheduler.js';
import { RequestsController } from './requests/requests.controller.js';
import { TierPager } from './tiers/tier-pager.js';

@Module({
  controllers: [RequestsController],
  providers: [
    settingsProvider(EspnSettings),
    EspnClient,
    FetcherSignals,
    FetchLoop,
    OutageDetector,
    RefusalDetector,
    RequestScheduler,
    ResultRecorder,
    TierPager,
  ],
})
export class EspnFetcherModule {}
