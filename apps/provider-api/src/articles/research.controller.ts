import { Controller, Get, HttpCode, Param, Post, Put, Res } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import {
  CodedSampleRequest,
  ReportQuery,
  SampleQuery,
  StatesQuery,
  TABLE_FORMATS,
  WireServicesRequest,
} from '@sluice/contracts';
import { wireServicesOf } from '@sluice/news/articles';
import { setWireServices } from '@sluice/news/control';
import { findDataset } from '@sluice/news/datasets';
import {
  buildReport,
  codedRowOf,
  countyOutlines,
  drawSample,
  measureAgreement,
  reportFile,
  reportView,
} from '@sluice/news/reports';
import { Database } from '@sluice/platform/database';
import { contentTypeOf } from '@sluice/platform/files';
import type { Response } from 'express';
import { JsonBody, QueryOf } from '../http/request-decorators.js';
import { sendFile } from '../http/send-file.js';

const HTML = 'text/html; charset=utf-8';

@ApiTags('Research')
@Controller('api')
export class ResearchController {
  constructor(private readonly database: Database) {}

  @Get('report')
  @ApiOperation({
    summary:
      "Count a dataset's original and local stories and their topics, with how complete its collection was",
  })
  @ApiProduces('application/json', HTML, ...TABLE_FORMATS.map(contentTypeOf))
  async report(@QueryOf(ReportQuery) query: ReportQuery, @Res() response: Response) {
    const [report, { by, format }] = [await buildReport(this.database, query), query];
    if (format === 'json') return void response.json(reportView(report, by));
    await sendFile(
      response,
      await reportFile(report, by, format),
      `report.${format}`,
      format === 'html' ? HTML : contentTypeOf(format),
    );
  }

  @Get('sample')
  @ApiOperation({
    summary: "Download a seeded, stratified sample for people to code, without the model's answers",
  })
  @ApiProduces(contentTypeOf('csv'), contentTypeOf('xlsx'))
  async sample(@QueryOf(SampleQuery) query: SampleQuery, @Res() response: Response) {
    const { stream } = await drawSample(this.database, query);
    await sendFile(response, stream, `sample.${query.format}`, contentTypeOf(query.format));
  }

  @Get('sample/articles')
  @ApiOperation({ summary: 'The same sample as JSON, with the answers that each question allows' })
  async sampleArticles(@QueryOf(SampleQuery) query: SampleQuery) {
    const { rows, choices } = await drawSample(this.database, query);
    return { items: rows, choices };
  }

  @Post('sample/answers')
  @HttpCode(200)
  @ApiOperation({
    summary: "Compare a coded sample with the model's answers, and optionally store it as corrections",
  })
  answers(@JsonBody(CodedSampleRequest) { rows, ...options }: CodedSampleRequest) {
    return measureAgreement(this.database, rows.map(codedRowOf), options);
  }

  @Get('report/outlines')
  @ApiOperation({ summary: "The shapes of some states' counties, as SVG paths" })
  outlines(@QueryOf(StatesQuery) { states }: StatesQuery) {
    return countyOutlines(states);
  }

  @Get('datasets/:slug/wire-services')
  @ApiOperation({ summary: 'List the names that a dataset counts as wire services, beside the bundled ones' })
  async wireServices(@Param('slug') slug: string) {
    const dataset = await findDataset(this.database, slug);
    return { dataset: dataset.slug, names: await wireServicesOf(this.database, dataset.id) };
  }

  @Put('datasets/:slug/wire-services')
  @ApiOperation({ summary: "Set those names, and have the dataset's articles judged again" })
  setWireServices(
    @Param('slug') slug: string,
    @JsonBody(WireServicesRequest) { names }: WireServicesRequest,
  ) {
    return setWireServices(this.database, slug, names);
  }
}
