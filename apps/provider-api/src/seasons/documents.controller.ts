import { Controller, Get, HttpCode, Param, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type AcceptedDocument, DocumentRequest, type EspnDocument } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { SeasonIntake } from '@sluice/seasons/control';
import { readDocuments } from '@sluice/seasons/documents';
import type { Response } from 'express';
import { JsonBody } from '../http/request-decorators.js';
import { statusPath } from './sourcing.controller.js';

@ApiTags('Documents')
@Controller('api/documents')
export class DocumentsController {
  constructor(
    private readonly database: Database,
    private readonly intake: SeasonIntake,
  ) {}

  @Post('requests')
  @HttpCode(202)
  @ApiOperation({ summary: 'Source one ESPN document with its cascade' })
  async request(
    @JsonBody(DocumentRequest) request: DocumentRequest,
    @Res({ passthrough: true }) response: Response,
  ): Promise<AcceptedDocument> {
    const accepted = await this.intake.requestDocument(request);
    response.location(statusPath(accepted.correlationId));
    return accepted;
  }

  @Get(':hash')
  @ApiOperation({ summary: "A stored document as ESPN sent it; a collection's pages come merged" })
  async get(@Param('hash') given: string, @Res() response: Response<EspnDocument>): Promise<void> {
    const hash = given.toLowerCase();
    const stored = /^[0-9a-f]{64}$/.test(hash)
      ? (await readDocuments(this.database, [hash])).get(hash)
      : undefined;
    if (!stored) throw new NotFoundError(`No stored document has the hash ${given.slice(0, 100)}.`);
    response.type('application/json').end(stored.body);
  }
}
