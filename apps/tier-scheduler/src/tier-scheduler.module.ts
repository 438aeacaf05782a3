import { Module } from '@nestjs/common';
import { DatasetSchedulesModule } from './dataset-schedules/dataset-schedules.module.js';

@Module({ imports: [DatasetSchedulesModule] })
export class TierSchedulerModule {}
