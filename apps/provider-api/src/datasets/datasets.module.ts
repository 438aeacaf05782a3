import { Module } from '@nestjs/common';
import { DatasetsController } from './datasets.controller.js';
import { OutletGauges } from './outlet-gauges.js';
import { OutletsController } from './outlets.controller.js';

@Module({
  controllers: [DatasetsController, OutletsController],
  providers: [OutletGauges],
  exports: [OutletGauges],
})
export class DatasetsModule {}
