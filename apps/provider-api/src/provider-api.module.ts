import { Module } from '@nestjs/common';
import { MessagesController } from './messages/messages.controller.js';

@Module({
  imports: [],
  controllers: [MessagesController],
})
export class ProviderApiModule {}
