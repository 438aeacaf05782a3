import { Module } from '@nestjs/common';
import { ArticlesModule } from './articles/articles.module.js';
import { DatasetsModule } from './datasets/datasets.module.js';
import { MessagesController } from './messages/messages.controller.js';
import { SeasonsApiModule } from './seasons/seasons-api.module.js';

@Module({
  imports: [ArticlesModule, DatasetsModule, SeasonsApiModule],
  controllers: [MessagesController],
})
export class ProviderApiModule {}
