import { Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { WireServicesRequest } from '@sluice/contracts';
import { wireServicesOf } from '@sluice/news/articles';
import { setWireServices } from '@sluice/news/corpus';
import { findDataset } from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import { JsonBody } from '../http/request-decorators.js';

@ApiTags('Research')
@Controller('api/datasets/:slug')
export class ResearchController {
  constructor(private readonly database: Database) {}

  @Get('wire-services')
  @ApiOperation({ summary: 'List the names that a dataset counts as wire services, beside the bundled ones' })
  async wireServices(@Param('slug') slug: string) {
    const dataset = await findDataset(this.database, slug);
    return { dataset: dataset.slug, names: await wireServicesOf(this.database, dataset.id) };
  }

  @Put('wire-services')
  @ApiOperation({ summary: "Set those names, and have the dataset's articles judged again" })
  setWireServices(
    @Param('slug') slug: string,
    @JsonBody(WireServicesRequest) { names }: WireServicesRequest,
  ) {
    return setWireServices(this.database, slug, names);
  }
}
