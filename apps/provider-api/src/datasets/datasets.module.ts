import { Module } from '@nestjs/common';
import { DatasetsController } from './datasets.controller.js';
import { RecentCounts } from './recent-counts.js';

@Module({ controllers: [DatasetsController], providers: [RecentCounts] })
export class DatasetsModule {}
