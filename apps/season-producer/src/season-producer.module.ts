import { Module } from '@nestjs/common';
import { TierControl } from '@sluice/seasons';
import { Completion } from './cascade/completion.js';
import { DocumentsController } from './cascade/documents.controller.js';

@Module({ controllers: [DocumentsController], providers: [Completion, TierControl] })
export class SeasonProducerModule {}
