import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { EspnSettings } from '@sluice/seasons/espn';
import { RunStatusReader } from '@sluice/seasons/reports';
import { DocumentReplay } from './document-replay.js';
import { ResourceIndexes } from './resource-indexes.js';
import { RunControl } from './run-control.js';
import { SeasonIntake } from './season-intake.js';
import { TierControl } from './tier-control.js';
import { DefaultTierDelays, SourcingSettings } from './sourcing-config.js';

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
