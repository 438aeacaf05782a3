import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiParam, ApiProduces, ApiTags } from '@nestjs/swagger';
import { GameQuery, RowExportQuery, RowQuery, SportQuery, TABLE_FORMATS, TeamQuery } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { contentTypeOf } from '@sluice/platform/files';
import {
  assertFilterApplies,
  exportRows,
  pageOfRows,
  READABLE_NAMES,
  type ReadableName,
  readableNamed,
} from '@sluice/seasons/tables';
import type { Response } from 'express';
import { QueryOf } from '../http/request-decorators.js';
import { sendSpooled } from '../http/send-file.js';

function tableNamed(given: string): ReadableName {
  const table = readableNamed(given);
  if (table) return table;
  throw new NotFoundError(
    `There is no table ${given.slice(0, 40)}. There are: ${READABLE_NAMES.join(', ')}.`,
  );
}

@ApiTags('Season data')
@Controller('api')
export class SeasonDataController {
  constructor(private readonly database: Database) {}

  @Get('seasons')
  @ApiOperation({ summary: 'List the seasons in the tables' })
  seasons(@QueryOf(SportQuery) query: SportQuery) {
    return pageOfRows(this.database, 'seasons', query, 'year DESC');
  }

  @Get('teams')
  @ApiOperation({ summary: 'List teams, a row for each season' })
  teams(@QueryOf(TeamQuery) query: TeamQuery) {
    return pageOfRows(this.database, 'team_seasons', query, 'season_year DESC, display_name, id');
  }

  @Get('standings')
  @ApiOperation({ summary: "List teams' records, by conference" })
  standings(@QueryOf(GameQuery) query: GameQuery) {
    const order =
      'season_year DESC, conference, conference_wins - conference_losses DESC, wins - losses DESC, team_id';
    return pageOfRows(this.database, 'standings', query, order);
  }

  @Get('games')
  @ApiOperation({ summary: 'List games by start time' })
  games(@QueryOf(GameQuery) query: GameQuery) {
    return pageOfRows(this.database, 'contests', query, 'start_time, id');
  }

  @Get('games/:id')
  @ApiOperation({ summary: 'A game with its competitors, line scores, drives, odds and gaps' })
  async game(@Param('id') id: string, @QueryOf(SportQuery) query: SportQuery) {
    const game = await this.findGame(id, query);
    const partsIn = async (table: ReadableName, order?: string) =>
      (
        await pageOfRows(
          this.database,
          table,
          { sport: query.sport, gameId: id, page: 1, pageSize: 1000 },
          order,
        )
      ).items;
    return {
      ...game,
      competitors: await partsIn('competitors'),
      lineScores: await partsIn('line_scores'),
      drives: await partsIn('drives', 'sequence_number, id'),
      odds: await partsIn('odds'),
      gaps: await partsIn('game_gaps'),
    };
  }

  @Get('games/:id/plays')
  @ApiOperation({ summary: "A game's plays in order" })
  async plays(@Param('id') id: string, @QueryOf(SportQuery) query: SportQuery) {
    await this.findGame(id, query);
    return pageOfRows(this.database, 'plays', { ...query, gameId: id }, 'ordinal, id');
  }

  @Get('season-data/:table')
  @ApiOperation({ summary: 'Read any season table or view, by season, team, week or game' })
  @ApiParam({ name: 'table', enum: READABLE_NAMES })
  rows(@Param('table') given: string, @QueryOf(RowQuery) query: RowQuery) {
    return pageOfRows(this.database, tableNamed(given), query);
  }

  @Get('season-data/:table/export')
  @ApiOperation({ summary: 'Download a season table or view as CSV, XLSX, JSON lines or Parquet' })
  @ApiProduces(...TABLE_FORMATS.map(contentTypeOf))
  @ApiParam({ name: 'table', enum: READABLE_NAMES })
  async export(
    @Param('table') given: string,
    @QueryOf(RowExportQuery) query: RowExportQuery,
    @Res() response: Response,
  ) {
    const table = tableNamed(given);
    const { format } = query;
    assertFilterApplies(table, query);
    await sendSpooled(response, `${table}.${format}`, contentTypeOf(format), (file) =>
      exportRows(this.database, table, query, { format, file }),
    );
  }

  private async findGame(id: string, { sport }: SportQuery) {
    const query = { sport, gameId: /^\d+$/.test(id) ? id : '', page: 1, pageSize: 1 };
    const [game] = (await pageOfRows(this.database, 'contests', query)).items;
    if (!game)
      throw new NotFoundError(`There is no ${sport} game ${id.slice(0, 40)}. Other leagues need "?sport=".`);
    return game;
  }
}
