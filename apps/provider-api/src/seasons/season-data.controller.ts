import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiParam, ApiProduces, ApiTags } from '@nestjs/swagger';
import {
  type ContestRecord,
  type GameDetail,
  GameQuery,
  type Leader,
  type LeagueInfo,
  type Page,
  type PlayRecord,
  RowExportQuery,
  RowQuery,
  SeasonQuery,
  type SeasonRecord,
  SPORT_NAMES,
  SportQuery,
  SPORTS,
  type Standing,
  TABLE_FORMATS,
  type TableRow,
  TeamQuery,
  type TeamRecord,
} from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { contentTypeOf } from '@sluice/platform/files';
import { detailsOf, LEAGUES, scopesOf } from '@sluice/seasons/espn';
import { gameOf } from '@sluice/seasons/parsers';
import { summaryFetchOf } from '@sluice/seasons/reports';
import {
  assertFilterApplies,
  exportRows,
  leadersOf,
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

  @Get('leagues')
  @ApiOperation({ summary: 'List the leagues, with the scopes and details that each offers' })
  leagues(): LeagueInfo[] {
    return SPORTS.map((sport) => {
      const league = LEAGUES[sport];
      const { game, firstYear } = league;
      return {
        sport,
        name: SPORT_NAMES[sport],
        game,
        firstYear,
        scopes: scopesOf(league),
        details: detailsOf(league),
      };
    });
  }

  @Get('leaders')
  @ApiOperation({ summary: "List a season's five best players in each of its game's main statistics" })
  leaders(@QueryOf(SeasonQuery) { sport, seasonYear }: SeasonQuery): Promise<Leader[]> {
    return leadersOf(this.database, sport, seasonYear, gameOf(sport).leaders);
  }

  @Get('seasons')
  @ApiOperation({ summary: 'List the seasons in the tables' })
  seasons(@QueryOf(SportQuery) query: SportQuery): Promise<Page<SeasonRecord>> {
    return pageOfRows(this.database, 'seasons', query, 'year DESC');
  }

  @Get('teams')
  @ApiOperation({ summary: 'List teams, a row for each season' })
  teams(@QueryOf(TeamQuery) query: TeamQuery): Promise<Page<TeamRecord>> {
    return pageOfRows(this.database, 'team_seasons', query, 'season_year DESC, display_name, id');
  }

  @Get('standings')
  @ApiOperation({ summary: "List teams' records, by conference" })
  standings(@QueryOf(GameQuery) query: GameQuery): Promise<Page<Standing>> {
    const order =
      'season_year DESC, conference, points DESC, conference_wins - conference_losses DESC, wins - losses DESC, team_id';
    return pageOfRows(this.database, 'standings', query, order);
  }

  @Get('games')
  @ApiOperation({ summary: 'List games by start time' })
  games(@QueryOf(GameQuery) query: GameQuery): Promise<Page<ContestRecord>> {
    return pageOfRows(this.database, 'contests', query, 'start_time, id');
  }

  @Get('games/:id')
  @ApiOperation({ summary: 'A game with its competitors, line scores, drives, odds and gaps' })
  async game(@Param('id') id: string, @QueryOf(SportQuery) query: SportQuery): Promise<GameDetail> {
    const game = await this.findGame(id, query);
    const partsIn = async <Part>(table: ReadableName, order?: string) => {
      const ofGame = { sport: query.sport, gameId: id, page: 1, pageSize: 1000 };
      return (await pageOfRows<Part>(this.database, table, ofGame, order)).items;
    };
    return {
      ...game,
      competitors: await partsIn('competitors'),
      lineScores: await partsIn('line_scores'),
      drives: await partsIn('drives', 'sequence_number, id'),
      odds: await partsIn('odds'),
      gaps: await partsIn('game_gaps'),
      summary: await summaryFetchOf(this.database, query.sport, id),
    };
  }

  @Get('games/:id/plays')
  @ApiOperation({ summary: "A game's plays in order" })
  async plays(@Param('id') id: string, @QueryOf(SportQuery) query: SportQuery): Promise<Page<PlayRecord>> {
    await this.findGame(id, query);
    return pageOfRows(this.database, 'plays', { ...query, gameId: id }, 'ordinal, id');
  }

  @Get('season-data/:table')
  @ApiOperation({ summary: 'Read any season table or view, by season, team, week or game' })
  @ApiParam({ name: 'table', enum: READABLE_NAMES })
  rows(@Param('table') given: string, @QueryOf(RowQuery) query: RowQuery): Promise<Page<TableRow>> {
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
  ): Promise<void> {
    const table = tableNamed(given);
    const { format } = query;
    assertFilterApplies(table, query);
    await sendSpooled(response, `${table}.${format}`, contentTypeOf(format), (file) =>
      exportRows(this.database, table, query, { format, file }),
    );
  }

  private async findGame(id: string, { sport }: SportQuery) {
    const query = { sport, gameId: /^\d+$/.test(id) ? id : '', page: 1, pageSize: 1 };
    const [game] = (await pageOfRows<ContestRecord>(this.database, 'contests', query)).items;
    if (!game)
      throw new NotFoundError(`There is no ${sport} game ${id.slice(0, 40)}. Other leagues need "?sport=".`);
    return game;
  }
}
