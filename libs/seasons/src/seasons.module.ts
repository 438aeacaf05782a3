import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { EspnSettings } from '@sluice/seasons/espn';
import { DocumentReplay } from './documents/document-replay.js';
import { ResourceIndexes } from './resource-index/resource-indexes.js';
import { RunControl } from './runs/run-control.js';
import { SeasonIntake } from './runs/season-intake.js';
import { TierControl } from './runs/tier-control.js';
import { DefaultTierDelays, SourcingSettings } from './sourcing-config.js';
import { RunStatusReader } from './status/run-status.js';

const providers = [
  settingsProvider(EspnSettings),
  settingsProvider(SourcingSettings),
  { provide: DefaultTierDelays, useFactory: () => new DefaultTierDelays() },
  DocumentReplay,
  ResourceIndexes,
  RunControl,
  RunStatusReader,
  SeasonIntake,
  TierControl,
];

/** The operations on runs that the API, the commands and the services share. */
@Module({ providers, exports: providers })
export class SeasonsModule {}
