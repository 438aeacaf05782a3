import { Controller, Get, Param } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type KeptPage, KeptPageQuery, type LinkCopy } from '@sluice/contracts';
import { keptPage } from '@sluice/news/control';
import { listCopies } from '@sluice/news/links';
import { Database } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { QueryOf } from '../http/request-decorators.js';

function linkId(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new NotFoundError(`There is no link "${text.slice(0, 100)}": ids are numbers.`);
}

@ApiTags('Articles')
@Controller('api/links')
export class LinksController {
  constructor(private readonly database: Database) {}

  @Get(':id/copies')
  @ApiOperation({ summary: "List a link's copies, with where each came from and what it was judged to be" })
  copies(@Param('id') id: string): Promise<LinkCopy[]> {
    return listCopies(this.database, linkId(id));
  }

  @Get(':id/page')
  @ApiOperation({ summary: "Get one of a link's kept pages, as text in JSON" })
  page(@Param('id') id: string, @QueryOf(KeptPageQuery) { copy }: KeptPageQuery): Promise<KeptPage> {
    return keptPage(this.database, linkId(id), copy);
  }
}
