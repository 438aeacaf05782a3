import { Controller, Delete, Get, HttpCode, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type DeadLetterCauses,
  DeadLetterQuery,
  type FailedMessage,
  type MessageLog,
  MessageLogQuery,
  type Page,
  ReplayDeadLettersRequest,
  type ReplayedLetters,
} from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { deadLetterCauses, DeadLetters, messagesOf } from '@sluice/platform/messaging';
import { JsonBody, QueryOf, UuidParam } from '../http/request-decorators.js';

@ApiTags('Messages')
@Controller('api')
export class MessagesController {
  constructor(
    private readonly deadLetters: DeadLetters,
    private readonly database: Database,
  ) {}

  @Get('messages')
  @ApiOperation({ summary: "List a run's messages, newest first" })
  async messages(@QueryOf(MessageLogQuery) query: MessageLogQuery): Promise<MessageLog> {
    return { items: await messagesOf(this.database, query.correlationId, query.limit, query.before) };
  }

  @Get('dead-letters')
  @ApiOperation({ summary: 'List dead letters with their reasons and bodies' })
  list(@QueryOf(DeadLetterQuery) query: DeadLetterQuery): Promise<Page<FailedMessage>> {
    return this.deadLetters.list(query, query.page, query.pageSize);
  }

  @Get('dead-letters/causes')
  @ApiOperation({ summary: 'Count the dead letters by cause, for the fifty commonest' })
  async causes(): Promise<DeadLetterCauses> {
    return { items: await deadLetterCauses(this.database) };
  }

  @Post('dead-letters/replay')
  @HttpCode(202)
  @ApiOperation({ summary: 'Send all dead letters, or those that match, to their queues again' })
  async replayAll(
    @JsonBody(ReplayDeadLettersRequest) filter: ReplayDeadLettersRequest,
  ): Promise<ReplayedLetters> {
    return { replayed: await this.deadLetters.replayAll(filter) };
  }

  @Post('dead-letters/:id/replay')
  @HttpCode(202)
  @ApiOperation({ summary: 'Send a dead letter to its queue again' })
  async replay(@UuidParam('id') id: string): Promise<ReplayedLetters> {
    await this.deadLetters.replay(id);
    return { replayed: 1 };
  }

  @Delete('dead-letters/:id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Discard a dead letter' })
  discard(@UuidParam('id') id: string): Promise<void> {
    return this.deadLetters.discard(id);
  }
}
