import { Controller, Delete, Get, HttpCode, Patch, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type Page,
  RecurringIndexRequest,
  ResourceIndexChange,
  ResourceIndexQuery,
  type ResourceIndexRecord,
  type ResourceIndexWithTicks,
} from '@sluice/contracts';
import { ResourceIndexes } from '@sluice/seasons/control';
import type { Response } from 'express';
import { JsonBody, QueryOf, UuidParam } from '../http/request-decorators.js';

@ApiTags('ResourceIndex')
@Controller('api/resourceIndex')
export class ResourceIndexController {
  constructor(private readonly records: ResourceIndexes) {}

  @Get()
  @ApiOperation({ summary: 'List records by ordinal' })
  list(@QueryOf(ResourceIndexQuery) query: ResourceIndexQuery): Promise<Page<ResourceIndexWithTicks>> {
    return this.records.list(query);
  }

  @Post()
  @ApiOperation({ summary: 'Create a recurring record' })
  async create(
    @JsonBody(RecurringIndexRequest) request: RecurringIndexRequest,
    @Res({ passthrough: true }) response: Response,
  ): Promise<ResourceIndexRecord> {
    const record = await this.records.createRecurring(request);
    response.location(`/api/resourceIndex/${record.id}`);
    return record;
  }

  @Get(':id')
  @ApiOperation({ summary: 'Read a record' })
  async get(@UuidParam('id') id: string): Promise<ResourceIndexWithTicks> {
    return this.records.withTicks(await this.records.get(id));
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Enable or disable a record, or change its schedule' })
  change(
    @UuidParam('id') id: string,
    @JsonBody(ResourceIndexChange) change: ResourceIndexChange,
  ): Promise<ResourceIndexRecord> {
    return this.records.change(id, change);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Delete a recurring record' })
  delete(@UuidParam('id') id: string): Promise<void> {
    return this.records.deleteRecurring(id);
  }

  @Post(':id/process')
  @HttpCode(202)
  @ApiOperation({ summary: 'Start a record now, from its checkpoint' })
  process(@UuidParam('id') id: string): Promise<ResourceIndexRecord> {
    return this.records.process(id);
  }

  @Post(':id/reset')
  @HttpCode(200)
  @ApiOperation({ summary: 'Clear the checkpoint, so that `process` starts from the first page' })
  reset(@UuidParam('id') id: string): Promise<ResourceIndexRecord> {
    return this.records.reset(id);
  }
}
