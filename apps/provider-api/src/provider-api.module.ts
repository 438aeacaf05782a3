import { Module } from '@nestjs/common';
import { ArticlesModule } from './articles/articles.module.js';
import { MessagesController } from './messages/messages.controller.js';

@Module({
  imports: [ArticlesModule],
  controllers: [MessagesController],
})
export class ProviderApiModule {}
