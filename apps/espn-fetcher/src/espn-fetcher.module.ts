import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { EspnSettings } from '@sluice/seasons/espn';
import { FetcherSignals } from './fetcher-signals.js';
import { EspnClient } from './fetching/espn-client.js';
import { FetchPump } from './fetching/fetch-pump.js';
import { ResultRecorder } from './fetching/result-recorder.js';
import { RequestDesk } from './requests/request-desk.js';
import { RequestsController } from './requests/requests.controller.js';
import { TierPager } from './tiers/tier-pager.js';

@Module({
  controllers: [RequestsController],
  providers: [
    settingsProvider(EspnSettings),
    EspnClient,
    FetcherSignals,
    FetchPump,
    RequestDesk,
    ResultRecorder,
    TierPager,
  ],
})
export class EspnFetcherModule {}
