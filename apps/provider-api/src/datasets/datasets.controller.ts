import { Controller, Delete, Get, HttpCode, Param, Patch, Post, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type DatasetList,
  type DatasetReport,
  DatasetSettingsRequest,
  type Deletion,
  DeletionQuery,
  type DiscoveryStarted,
  ImportQuery,
  type ImportReport,
  OutletQuery,
  RenameRequest,
  type Reprocessing,
  type RetriedLinks,
  RetryQuery,
} from '@sluice/contracts';
import {
  changeSettings,
  deleteFromDataset,
  importCorpus,
  importList,
  openCorpus,
  queueReprocessing,
  renameDataset,
  requestDiscovery,
  retryDataset,
} from '@sluice/news/control';
import { allDatasets, type Dataset, findDataset, outletKey } from '@sluice/news/datasets';
import { reportDataset } from '@sluice/news/links';
import { readOutletList } from '@sluice/news/outlets';
import { Database } from '@sluice/platform/database';
import { ChunkReader } from '@sluice/platform/http';
import { Outbox } from '@sluice/platform/messaging';
import type { Request } from 'express';
import { Readable } from 'node:stream';
import { JsonBody, QueryOf } from '../http/request-decorators.js';
import { uploadedList } from './uploaded-list.js';

@ApiTags('Datasets')
@Controller('api/datasets')
export class DatasetsController {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the datasets with their settings and progress' })
  async list(): Promise<DatasetList> {
    const items = [];
    for (const dataset of await allDatasets(this.database)) items.push(await this.report(dataset));
    return { items };
  }

  @Get(':slug')
  @ApiOperation({ summary: "Show a dataset's settings, funnel and paused hosts" })
  async show(@Param('slug') slug: string): Promise<DatasetReport> {
    return this.report(await findDataset(this.database, slug));
  }

  @Patch(':slug')
  @ApiOperation({ summary: "Change a dataset's pace, schedule or quotas" })
  async change(
    @Param('slug') slug: string,
    @JsonBody(DatasetSettingsRequest) changes: DatasetSettingsRequest,
  ): Promise<DatasetReport> {
    return this.report(await changeSettings(this.database, slug, changes));
  }

  @Post(':slug/import')
  @HttpCode(200)
  @ApiOperation({
    summary: 'Add outlets, article URLs or articles with their texts, and create the dataset if it is new',
  })
  @ApiConsumes('application/octet-stream', 'text/csv', 'text/plain')
  @ApiBody({
    description:
      'A CSV, TSV or XLSX file, or one URL a line; for articles with their texts, also JSON lines or Parquet. A form with a file, or `{"urls": […]}`, works too.',
    schema: { type: 'string', format: 'binary' },
  })
  async import(
    @Param('slug') slug: string,
    @QueryOf(ImportQuery) query: ImportQuery,
    @Req() request: Request,
  ): Promise<ImportReport> {
    const bytes = await uploadedList(request);
    const corpus = await openCorpus(new ChunkReader(Readable.from([bytes])), query);
    if (corpus) return importCorpus(this.database, this.outbox, slug, corpus);
    return importList(
      this.database,
      this.outbox,
      slug,
      await readOutletList(bytes, query.as, query.encoding),
      query,
    );
  }

  @Post(':slug/run')
  @HttpCode(202)
  @ApiOperation({ summary: 'Run discovery now; extraction follows by itself' })
  run(@Param('slug') slug: string, @QueryOf(OutletQuery) { source }: OutletQuery): Promise<DiscoveryStarted> {
    return this.database.transaction(async (tx) => {
      const dataset = await findDataset(tx, slug);
      return requestDiscovery(tx, this.outbox, dataset, await outletKey(tx, dataset, source));
    });
  }

  @Post(':slug/retry')
  @HttpCode(202)
  @ApiOperation({ summary: 'Queue the links again that failed or were refused' })
  async retry(@Param('slug') slug: string, @QueryOf(RetryQuery) query: RetryQuery): Promise<RetriedLinks> {
    return { retried: await retryDataset(this.database, this.outbox, slug, query) };
  }

  @Post(':slug/reprocess')
  @HttpCode(202)
  @ApiOperation({ summary: 'Extract again from the stored pages, rejected ones too, with no request' })
  reprocess(
    @Param('slug') slug: string,
    @QueryOf(OutletQuery) { source }: OutletQuery,
  ): Promise<Reprocessing> {
    return queueReprocessing(this.database, slug, 'extraction', source);
  }

  @Post(':slug/rename')
  @HttpCode(200)
  @ApiOperation({ summary: 'Give a dataset another name' })
  async rename(
    @Param('slug') slug: string,
    @JsonBody(RenameRequest) request: RenameRequest,
  ): Promise<DatasetReport> {
    return this.show((await renameDataset(this.database, slug, request.slug)).to);
  }

  @Delete(':slug')
  @ApiOperation({ summary: 'Show what deleting a dataset would take, and with `confirm` delete it' })
  delete(@Param('slug') slug: string, @QueryOf(DeletionQuery) { confirm }: DeletionQuery): Promise<Deletion> {
    return deleteFromDataset(this.database, slug, { confirm });
  }

  private async report(dataset: Dataset): Promise<DatasetReport> {
    return reportDataset(this.database, dataset);
  }
}
