import { Module } from '@nestjs/common';
import { Completion } from './cascade/completion.js';
import { DocumentsController } from './cascade/documents.controller.js';
import { ScheduleCheck } from './cascade/schedule-check.js';

@Module({ controllers: [DocumentsController], providers: [Completion, ScheduleCheck] })
export class SeasonProducerModule {}
