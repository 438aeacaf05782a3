import { Controller, Delete, Get, HttpCode, Param, Post, Put, Res } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import {
  type ArticleCount,
  type ArticleDetail,
  ArticleExportQuery,
  ArticleFilter,
  type ArticleList,
  ArticleListQuery,
  CorrectLabelRequest,
  DecisionQuery,
  DecisionRequest,
  type Reprocessing,
  ReprocessRequest,
  TABLE_FORMATS,
  TopicCountQuery,
  type TopicCounts,
} from '@sluice/contracts';
import {
  correctArticle,
  countArticles,
  countTopics,
  listArticles,
  readArticle,
  undoCorrection,
} from '@sluice/news/articles';
import { codebookOf, exportArticles } from '@sluice/news/reports';
import { queueReprocessing } from '@sluice/news/control';
import { Database } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { contentTypeOf } from '@sluice/platform/files';
import type { Response } from 'express';
import { JsonBody, QueryOf } from '../http/request-decorators.js';
import { sendFile } from '../http/send-file.js';

function articleId(text: string): number {
  if (!/^\d{1,15}$/.test(text))
    throw new NotFoundError(`There is no article "${text.slice(0, 100)}": ids are numbers.`);
  return Number(text);
}

const WARC_TYPE = 'application/warc+gzip';

@ApiTags('Articles')
@Controller('api/articles')
export class ArticlesController {
  constructor(private readonly database: Database) {}

  @Get()
  @ApiOperation({ summary: 'Search and filter articles, newest first' })
  list(@QueryOf(ArticleListQuery) query: ArticleListQuery): Promise<ArticleList> {
    return listArticles(this.database, query);
  }

  @Get('count')
  @ApiOperation({ summary: 'Count the articles that match' })
  async count(@QueryOf(ArticleFilter) filter: ArticleFilter): Promise<ArticleCount> {
    return { total: await countArticles(this.database, filter) };
  }

  @Get('topics')
  @ApiOperation({ summary: 'Count articles by period, outlet and topic' })
  async topics(@QueryOf(TopicCountQuery) query: TopicCountQuery): Promise<TopicCounts> {
    return { interval: query.interval, items: await countTopics(this.database, query) };
  }

  @Get('export')
  @ApiOperation({ summary: 'Download the articles that match, as CSV, XLSX, JSON lines, Parquet or WARC' })
  @ApiProduces(...TABLE_FORMATS.map(contentTypeOf), WARC_TYPE)
  async export(@QueryOf(ArticleExportQuery) query: ArticleExportQuery, @Res() response: Response) {
    const { stream } = await exportArticles(this.database, query);
    if (query.format === 'warc') return sendFile(response, stream, 'articles.warc.gz', WARC_TYPE);
    await sendFile(response, stream, `articles.${query.format}`, contentTypeOf(query.format));
  }

  @Get('codebook')
  @ApiOperation({ summary: 'Explain the columns of the export that the same query gives, in Markdown' })
  @ApiProduces('text/markdown')
  async codebook(@QueryOf(ArticleExportQuery) query: ArticleExportQuery, @Res() response: Response) {
    response.type('text/markdown').send(await codebookOf(this.database, query));
  }

  @Post('reprocess')
  @HttpCode(202)
  @ApiOperation({ summary: "Run steps again on a dataset's articles, with no request to their sites" })
  reprocess(@JsonBody(ReprocessRequest) { dataset, from }: ReprocessRequest): Promise<Reprocessing> {
    return queueReprocessing(this.database, dataset, from);
  }

  @Get(':id')
  @ApiOperation({ summary: 'Read an article with its original text and entities' })
  read(@Param('id') id: string): Promise<ArticleDetail> {
    return readArticle(this.database, articleId(id));
  }

  @Put(':id/decision')
  @ApiOperation({
    summary:
      "Correct an article's topic, originality or locality. It wins over the model's and survives reprocessing",
  })
  async decide(
    @Param('id') id: string,
    @JsonBody(DecisionRequest) decision: DecisionRequest,
  ): Promise<ArticleDetail> {
    await correctArticle(this.database, articleId(id), decision);
    return this.read(id);
  }

  @Delete(':id/decision')
  @ApiOperation({
    summary: "Take back what people have decided of one question, so that the model's answer holds again",
  })
  async undo(@Param('id') id: string, @QueryOf(DecisionQuery) query: DecisionQuery): Promise<ArticleDetail> {
    await undoCorrection(this.database, articleId(id), query);
    return this.read(id);
  }

  @Put(':id/label')
  @ApiOperation({ summary: "Correct an article's label among the ten topics" })
  correct(
    @Param('id') id: string,
    @JsonBody(CorrectLabelRequest) { label }: CorrectLabelRequest,
  ): Promise<ArticleDetail> {
    return this.decide(id, { question: 'topic', answer: label });
  }

  @Delete(':id/label')
  @ApiOperation({ summary: "Take that correction back, so that the model's label holds again" })
  uncorrect(@Param('id') id: string): Promise<ArticleDetail> {
    return this.undo(id, { question: 'topic' });
  }
}
