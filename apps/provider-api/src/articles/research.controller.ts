import { Controller, Get, HttpCode, Param, Post, Put, Res } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import {
  type ChangedWireServices,
  CodedSampleRequest,
  CodingQuery,
  type CodingResult,
  type County,
  type CountyOutlines,
  ReportQuery,
  type ReportView,
  SampleQuery,
  type SampleSize,
  SampleSizeQuery,
  type SampleToCode,
  StatesQuery,
  TABLE_FORMATS,
  type Trend,
  TrendQuery,
  type WireServices,
  WireServicesRequest,
} from '@sluice/contracts';
import { wireServicesOf } from '@sluice/news/articles';
import { setWireServices } from '@sluice/news/control';
import { findDataset } from '@sluice/news/datasets';
import {
  buildReport,
  buildTrend,
  codedRowOf,
  countyOutlines,
  drawSample,
  findCounty,
  reportFile,
  reportView,
  sampleSizeFor,
  sampleToCode,
  takeAnswers,
  trendFile,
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
  async report(@QueryOf(ReportQuery) query: ReportQuery, @Res() response: Response<ReportView>) {
    const { format } = query;
    const report = await buildReport(this.database, query);
    if (format === 'json') return void response.json(reportView(report));
    await sendFile(
      response,
      await reportFile(report, format),
      `report.${format}`,
      format === 'html' ? HTML : contentTypeOf(format),
    );
  }

  @Get('trend')
  @ApiOperation({
    summary: 'Count the stories that match up to five searches over time, by outlet and by county',
  })
  @ApiProduces('application/json', ...TABLE_FORMATS.map(contentTypeOf))
  async trend(@QueryOf(TrendQuery) query: TrendQuery, @Res() response: Response<Trend>) {
    const { by, format } = query;
    const trend = await buildTrend(this.database, query);
    if (format === 'json') return void response.json(trend);
    await sendFile(response, trendFile(trend, by, format), `trend.${format}`, contentTypeOf(format));
  }

  @Get('sample/size')
  @ApiOperation({ summary: 'Say how many articles to code for a wanted margin' })
  sampleSize(@QueryOf(SampleSizeQuery) query: SampleSizeQuery): Promise<SampleSize> {
    return sampleSizeFor(this.database, query);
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
  sampleArticles(@QueryOf(CodingQuery) query: CodingQuery): Promise<SampleToCode> {
    return sampleToCode(this.database, query);
  }

  @Post('sample/answers')
  @HttpCode(200)
  @ApiOperation({
    summary: "Compare a coded sample with the model's answers, and optionally store it",
  })
  answers(@JsonBody(CodedSampleRequest) { rows, ...options }: CodedSampleRequest): Promise<CodingResult> {
    return takeAnswers(this.database, rows.map(codedRowOf), options);
  }

  @Get('report/outlines')
  @ApiOperation({ summary: "The shapes of some states' counties, as SVG paths" })
  outlines(@QueryOf(StatesQuery) { states }: StatesQuery): CountyOutlines {
    return countyOutlines(states);
  }

  @Get('counties/:fips')
  @ApiOperation({ summary: 'Name the county that has a FIPS code' })
  county(@Param('fips') fips: string): County {
    return findCounty(fips);
  }

  @Get('datasets/:slug/wire-services')
  @ApiOperation({ summary: 'List the names that a dataset counts as wire services, beside the bundled ones' })
  async wireServices(@Param('slug') slug: string): Promise<WireServices> {
    const dataset = await findDataset(this.database, slug);
    return { dataset: dataset.slug, names: await wireServicesOf(this.database, dataset.id) };
  }

  @Put('datasets/:slug/wire-services')
  @ApiOperation({ summary: "Set those names, and have the dataset's articles judged again" })
  setWireServices(
    @Param('slug') slug: string,
    @JsonBody(WireServicesRequest) { names }: WireServicesRequest,
  ): Promise<ChangedWireServices> {
    return setWireServices(this.database, slug, names);
  }
}
