import { Controller, Get, HttpCode, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type AcceptedRun,
  type AcceptedSeasons,
  BulkSeasonRequest,
  type OverviewWarning,
  type Page,
  type RetryResult,
  type RollbackReport,
  RollbackRequest,
  RunQuery,
  type RunStatus,
  SeasonRequest,
  type SourcingPreview,
  VerifyRequest,
  type VerifyResult,
} from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { checkYear, RunControl, SeasonIntake, yearsOf } from '@sluice/seasons/control';
import { RunStatusReader, runWarnings } from '@sluice/seasons/reports';
import type { Response } from 'express';
import { JsonBody, QueryOf, UuidParam } from '../http/request-decorators.js';

const BASE = 'api/sourcing/historical/seasons';

export const statusPath = (correlationId: string) => `/${BASE}/${correlationId}/status`;

@ApiTags('Season runs')
@Controller(BASE)
export class SourcingController {
  constructor(
    private readonly database: Database,
    private readonly intake: SeasonIntake,
    private readonly statuses: RunStatusReader,
    private readonly control: RunControl,
  ) {}

  @Post()
  @HttpCode(202)
  @ApiOperation({ summary: 'Source a season, or resume and extend the run that it has' })
  async source(
    @JsonBody(SeasonRequest) request: SeasonRequest,
    @Res({ passthrough: true }) response: Response,
  ): Promise<AcceptedRun> {
    const year = checkYear('seasonYear', request.sport, request.seasonYear, new Date());
    const { correlationId } = (await this.intake.requestSeasons(request, [year]))[0]!;
    response.location(statusPath(correlationId));
    return { correlationId };
  }

  @Post('bulk')
  @HttpCode(202)
  @ApiOperation({ summary: 'Source a list or range of seasons' })
  async sourceMany(@JsonBody(BulkSeasonRequest) request: BulkSeasonRequest): Promise<AcceptedSeasons> {
    return { runs: await this.intake.requestSeasons(request, yearsOf(request, new Date())) };
  }

  @Post('estimate')
  @HttpCode(200)
  @ApiOperation({ summary: 'Estimate a bulk request, and name the runs that it would resume or widen' })
  estimate(@JsonBody(BulkSeasonRequest) request: BulkSeasonRequest): Promise<SourcingPreview> {
    return this.intake.preview(request, yearsOf(request, new Date()));
  }

  @Get()
  @ApiOperation({ summary: 'List runs with their progress, newest first' })
  list(@QueryOf(RunQuery) query: RunQuery): Promise<Page<RunStatus>> {
    return this.statuses.list(query);
  }

  @Get('warnings')
  @ApiOperation({ summary: 'What is wrong with the runs now' })
  warnings(): Promise<OverviewWarning[]> {
    return runWarnings(this.database, this.statuses);
  }

  @Get(':correlationId/status')
  @ApiOperation({ summary: "A run's progress by tier, and its latest verification" })
  status(@UuidParam('correlationId') id: string): Promise<RunStatus> {
    return this.statuses.status(id);
  }

  @Post(':correlationId/pause')
  @HttpCode(200)
  @ApiOperation({ summary: 'Stop fetching for a run until it is resumed' })
  pause(@UuidParam('correlationId') id: string): Promise<RunStatus> {
    return this.control.pause(id).then(() => this.statuses.status(id));
  }

  @Post(':correlationId/resume')
  @HttpCode(200)
  @ApiOperation({ summary: 'Go on with a paused run' })
  resume(@UuidParam('correlationId') id: string): Promise<RunStatus> {
    return this.control.resume(id).then(() => this.statuses.status(id));
  }

  @Post(':correlationId/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: 'End a run, and keep what it has collected' })
  cancel(@UuidParam('correlationId') id: string): Promise<RunStatus> {
    return this.control.cancel(id).then(() => this.statuses.status(id));
  }

  @Post(':correlationId/retry')
  @HttpCode(202)
  @ApiOperation({ summary: 'Request again only what failed' })
  async retry(@UuidParam('correlationId') id: string): Promise<RetryResult> {
    return { correlationId: id, retried: await this.control.retry(id) };
  }

  @Post(':correlationId/verify')
  @HttpCode(200)
  @ApiOperation({ summary: 'Check the tables against what ESPN listed, and optionally repair them' })
  verify(
    @UuidParam('correlationId') id: string,
    @JsonBody(VerifyRequest) request: VerifyRequest,
  ): Promise<VerifyResult> {
    return this.control.verify(id, request);
  }

  @Post(':correlationId/rollback')
  @HttpCode(200)
  @ApiOperation({ summary: 'Remove what no other run refers to; a dry run unless `dryRun` is false' })
  rollBack(
    @UuidParam('correlationId') id: string,
    @JsonBody(RollbackRequest) request: RollbackRequest,
  ): Promise<RollbackReport> {
    return this.control.rollBack(id, request);
  }
}
