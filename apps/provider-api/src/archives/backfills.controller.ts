import { Controller, Get, Module, Param, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { ArchiveBackfillRequest } from '@sluice/contracts';
import {
  Archives,
  ArchivesModule,
  backfillStatus,
  estimateBackfill,
  startBackfill,
} from '@sluice/news/archives';
import { findDataset } from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import type { Response } from 'express';
import { JsonBody } from '../http/request-decorators.js';

const DAY_MS = 86_400_000;

@ApiTags('Datasets')
@Controller('api/datasets/:slug/backfills')
class BackfillsController {
  constructor(
    private readonly database: Database,
    private readonly archives: Archives,
  ) {}

  @Post()
  @ApiOperation({ summary: "List and fetch a period's captures from a web archive, or estimate that" })
  async start(
    @Param('slug') slug: string,
    @JsonBody(ArchiveBackfillRequest) request: ArchiveBackfillRequest,
    @Res({ passthrough: true }) response: Response,
  ) {
    const until = request.until ? new Date(Date.parse(request.until) + DAY_MS) : undefined;
    const backfill = { ...request, since: new Date(request.since), until };
    response.status(request.dryRun ? 200 : 202);
    return (request.dryRun ? estimateBackfill : startBackfill)(
      this.archives,
      await findDataset(this.database, slug),
      backfill,
    );
  }

  @Get()
  @ApiOperation({ summary: "Each outlet's listings in the archives, the captures that wait, and any pause" })
  async status(@Param('slug') slug: string) {
    return backfillStatus(this.archives, { datasetId: (await findDataset(this.database, slug)).id });
  }
}

@Module({ imports: [ArchivesModule], controllers: [BackfillsController] })
export class BackfillsModule {}
