import { Module } from '@nestjs/common';
import { DatasetSchedulesModule } from './dataset-schedules/dataset-schedules.module.js';
import { SeasonSchedulingModule } from './seasons/season-scheduling.module.js';

@Module({ imports: [DatasetSchedulesModule, SeasonSchedulingModule] })
export class TierSchedulerModule {}
