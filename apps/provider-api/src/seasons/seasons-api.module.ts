import { Module } from '@nestjs/common';
import { SeasonsModule } from '@sluice/seasons/control';
import { DocumentsController } from './documents.controller.js';
import { ResourceIndexController } from './resource-index.controller.js';
import { SeasonDataController } from './season-data.controller.js';
import { SourcingController } from './sourcing.controller.js';

@Module({
  imports: [SeasonsModule],
  controllers: [DocumentsController, ResourceIndexController, SeasonDataController, SourcingController],
})
export class SeasonsApiModule {}
