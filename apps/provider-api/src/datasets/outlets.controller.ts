import { Controller, Delete, Get, HttpCode, Param, Patch, Post, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type Deletion,
  DeletionQuery,
  type KeptPage,
  OutletChanges,
  type OutletCoverage,
  type OutletDays,
  type OutletReport,
  type Page,
  PageQuery,
  Recipe,
  type RecipeTrial,
  type RejectedLink,
  type SavedRecipe,
} from '@sluice/contracts';
import {
  changeOutlet,
  deleteFromDataset,
  newestPage,
  readRecipe,
  saveRecipe,
  tryRecipe,
} from '@sluice/news/control';
import { findDataset, findMember } from '@sluice/news/datasets';
import { coverageOfOutlet, outletReports, rejectedLinks, storiesByDay } from '@sluice/news/health';
import { Database } from '@sluice/platform/database';
import { JsonBody, QueryOf } from '../http/request-decorators.js';

/** `{source}` is an outlet's `host`, with the slashes of a section escaped as %2F. */
@ApiTags('Datasets')
@Controller('api/datasets/:slug/sources')
export class OutletsController {
  constructor(private readonly database: Database) {}

  @Get()
  @ApiOperation({ summary: "List each outlet's state, those that have gone quiet first" })
  async sources(
    @Param('slug') slug: string,
    @QueryOf(PageQuery) query: PageQuery,
  ): Promise<Page<OutletReport>> {
    return outletReports(this.database, await findDataset(this.database, slug), query);
  }

  @Get(':source')
  @ApiOperation({ summary: "Show an outlet's state, what it has missed, its recipe, and what to do" })
  async show(@Param('slug') slug: string, @Param('source') source: string): Promise<OutletReport> {
    const dataset = await findDataset(this.database, slug);
    const { host } = await findMember(this.database, dataset, source);
    return (await outletReports(this.database, dataset, { page: 1, pageSize: 1 }, host)).items[0]!;
  }

  @Patch(':source')
  @ApiOperation({ summary: 'Edit, pause or resume an outlet' })
  async change(
    @Param('slug') slug: string,
    @Param('source') source: string,
    @JsonBody(OutletChanges) changes: OutletChanges,
  ): Promise<OutletReport> {
    const { host, notes } = await changeOutlet(this.database, slug, source, changes);
    const outlet = await this.show(slug, host);
    return { ...outlet, warnings: [...notes, ...outlet.warnings] };
  }

  @Delete(':source')
  @ApiOperation({ summary: 'Show what removing an outlet would delete, and with `confirm` remove it' })
  remove(
    @Param('slug') slug: string,
    @Param('source') source: string,
    @QueryOf(DeletionQuery) { confirm }: DeletionQuery,
  ): Promise<Deletion> {
    return deleteFromDataset(this.database, slug, { source, confirm });
  }

  @Get(':source/coverage')
  @ApiOperation({
    summary: "Show an outlet's platform, the listing in use, and the days that are not proved",
  })
  async coverage(@Param('slug') slug: string, @Param('source') source: string): Promise<OutletCoverage> {
    return coverageOfOutlet(
      this.database,
      await findDataset(this.database, slug),
      await this.hostOf(slug, source),
    );
  }

  @Get(':source/days')
  @ApiOperation({ summary: "An outlet's stories on each of the sixty days up to its newest" })
  async days(@Param('slug') slug: string, @Param('source') source: string): Promise<OutletDays> {
    return { items: await storiesByDay(this.database, await this.hostOf(slug, source)) };
  }

  @Get(':source/rejected')
  @ApiOperation({ summary: "An outlet's links that gave no article, with their causes" })
  async rejected(
    @Param('slug') slug: string,
    @Param('source') source: string,
    @QueryOf(PageQuery) query: PageQuery,
  ): Promise<Page<RejectedLink>> {
    return rejectedLinks(this.database, await this.hostOf(slug, source), query);
  }

  @Get(':source/page')
  @ApiOperation({ summary: "Get an outlet's newest rejected page, or else its newest article's" })
  page(@Param('slug') slug: string, @Param('source') source: string): Promise<KeptPage> {
    return newestPage(this.database, slug, source);
  }

  @Put(':source/recipe')
  @ApiOperation({ summary: "Replace an outlet's recipe; an empty one removes it" })
  saveRecipe(
    @Param('slug') slug: string,
    @Param('source') source: string,
    @JsonBody(Recipe) recipe: Recipe,
  ): Promise<SavedRecipe> {
    return saveRecipe(this.database, slug, source, readRecipe({ ...recipe }));
  }

  @Post(':source/recipe/try')
  @HttpCode(200)
  @ApiOperation({ summary: "Read an outlet's newest stored pages with a recipe, and save nothing" })
  tryRecipe(
    @Param('slug') slug: string,
    @Param('source') source: string,
    @JsonBody(Recipe) recipe: Recipe,
  ): Promise<RecipeTrial> {
    return tryRecipe(this.database, slug, source, readRecipe({ ...recipe }));
  }

  private async hostOf(slug: string, source: string): Promise<string> {
    return (await findMember(this.database, await findDataset(this.database, slug), source)).host;
  }
}
