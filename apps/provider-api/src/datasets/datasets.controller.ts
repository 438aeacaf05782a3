import { Controller, Get, HttpCode, Param, Patch, Post, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiTags } from '@nestjs/swagger';
import { DatasetSettingsRequest, ImportQuery, PageQuery } from '@sluice/contracts';
import {
  allDatasets,
  changeDatasetSettings,
  type Dataset,
  findDataset,
  importList,
  readSourceList,
  reportDataset,
  requestDiscovery,
  retryLinks,
  sourceHealth,
} from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import type { Request } from 'express';
import { JsonBody, QueryOf } from '../http/request-decorators.js';
import { RecentCounts } from './recent-counts.js';
import { uploadedList } from './uploaded-list.js';

@ApiTags('Datasets')
@Controller('api/datasets')
export class DatasetsController {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly counts: RecentCounts,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the datasets with their settings and progress' })
  async list() {
    const items = [];
    for (const dataset of await allDatasets(this.database)) items.push(await this.report(dataset));
    return { items };
  }

  @Get(':slug')
  @ApiOperation({ summary: "Show a dataset's settings, funnel and paused hosts" })
  async show(@Param('slug') slug: string) {
    return this.report(await findDataset(this.database, slug));
  }

  @Patch(':slug')
  @ApiOperation({ summary: "Change a dataset's pace, schedule or quotas" })
  async change(
    @Param('slug') slug: string,
    @JsonBody(DatasetSettingsRequest) changes: DatasetSettingsRequest,
  ) {
    return this.report(await changeDatasetSettings(this.database, slug, changes));
  }

  @Post(':slug/import')
  @HttpCode(200)
  @ApiOperation({ summary: 'Add a list of outlets or article URLs, and create the dataset if it is new' })
  @ApiConsumes('application/octet-stream', 'text/csv', 'text/plain')
  @ApiBody({
    description:
      'A CSV, TSV or XLSX file, or one URL a line. A form with a file, or `{"urls": […]}`, works too.',
    schema: { type: 'string', format: 'binary' },
  })
  async import(
    @Param('slug') slug: string,
    @QueryOf(ImportQuery) query: ImportQuery,
    @Req() request: Request,
  ) {
    const list = await readSourceList(await uploadedList(request), query.as, query.encoding);
    return importList(this.database, this.outbox, slug, list);
  }

  @Post(':slug/run')
  @HttpCode(202)
  @ApiOperation({ summary: 'Run discovery now; extraction follows by itself' })
  run(@Param('slug') slug: string) {
    return this.database.transaction(async (tx) =>
      requestDiscovery(tx, this.outbox, await findDataset(tx, slug)),
    );
  }

  @Post(':slug/retry')
  @HttpCode(202)
  @ApiOperation({ summary: 'Queue the links again that failed or were refused' })
  retry(@Param('slug') slug: string) {
    return this.database.transaction(async (tx) => ({
      retried: await retryLinks(tx, this.outbox, await findDataset(tx, slug)),
    }));
  }

  @Get(':slug/sources')
  @ApiOperation({ summary: "List each source's health, those that have gone quiet first" })
  async sources(@Param('slug') slug: string, @QueryOf(PageQuery) query: PageQuery) {
    return sourceHealth(this.database, await findDataset(this.database, slug), query);
  }

  private async report(dataset: Dataset) {
    return reportDataset(this.database, dataset, await this.counts.of(dataset.id));
  }
}
