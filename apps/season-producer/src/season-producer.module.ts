import { Module } from '@nestjs/common';
import { Completion } from './cascade/completion.js';
import { DocumentsController } from './cascade/documents.controller.js';

@Module({ controllers: [DocumentsController], providers: [Completion] })
export class SeasonProducerModule {}
