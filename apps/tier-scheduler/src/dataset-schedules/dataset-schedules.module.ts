import { Module } from '@nestjs/common';
import { DatasetScheduler } from './dataset-scheduler.js';

@Module({ providers: [DatasetScheduler] })
export class DatasetSchedulesModule {}
