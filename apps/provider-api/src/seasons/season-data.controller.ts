import { Controller, Get, Param } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { GameQuery, SportQuery, TeamQuery } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { pageOfTable, type SeasonTableName } from '@sluice/seasons';
import { QueryOf } from '../http/request-decorators.js';

@ApiTags('Season data')
@Controller('api')
export class SeasonDataController {
  constructor(private readonly database: Database) {}

  @Get('seasons')
  @ApiOperation({ summary: 'List the seasons in the tables' })
  seasons(@QueryOf(SportQuery) query: SportQuery) {
    return pageOfTable(this.database, 'seasons', { 'sport = ?': query.sport }, 'year DESC', query);
  }

  @Get('teams')
  @ApiOperation({ summary: 'List teams, a row for each season' })
  teams(@QueryOf(TeamQuery) query: TeamQuery) {
    const filters = { 'sport = ?': query.sport, 'season_year = ?': query.seasonYear };
    return pageOfTable(this.database, 'team_seasons', filters, 'season_year DESC, display_name, id', query);
  }

  @Get('games')
  @ApiOperation({ summary: 'List games by start time' })
  games(@QueryOf(GameQuery) query: GameQuery) {
    const filters = {
      'sport = ?': query.sport,
      'season_year = ?': query.seasonYear,
      '? IN (home_team_id, away_team_id)': query.teamId,
      'season_type_id = ?': query.seasonTypeId,
      'week = ?': query.week,
    };
    return pageOfTable(this.database, 'contests', filters, 'start_time, id', query);
  }

  @Get('games/:id')
  @ApiOperation({ summary: 'A game with its competitors, line scores and drives' })
  async game(@Param('id') id: string, @QueryOf(SportQuery) query: SportQuery) {
    const game = await this.findGame(id, query);
    const partsIn = async (table: SeasonTableName, order: string) =>
      (
        await pageOfTable(this.database, table, { 'sport = ?': query.sport, 'contest_id = ?': id }, order, {
          page: 1,
          pageSize: 1000,
        })
      ).items;
    return {
      ...game,
      competitors: await partsIn('competitors', 'home_away'),
      lineScores: await partsIn('line_scores', 'team_id, period'),
      drives: await partsIn('drives', 'sequence_number, id'),
    };
  }

  @Get('games/:id/plays')
  @ApiOperation({ summary: "A game's plays in order" })
  async plays(@Param('id') id: string, @QueryOf(SportQuery) query: SportQuery) {
    await this.findGame(id, query);
    return pageOfTable(
      this.database,
      'plays',
      { 'sport = ?': query.sport, 'contest_id = ?': id },
      'ordinal, id',
      query,
    );
  }

  private async findGame(id: string, { sport }: SportQuery) {
    const filters = { 'sport = ?': sport, 'id = ?': /^\d+$/.test(id) ? id : '' };
    const [game] = (await pageOfTable(this.database, 'contests', filters, 'id', { page: 1, pageSize: 1 }))
      .items;
    if (!game)
      throw new NotFoundError(`There is no ${sport} game ${id.slice(0, 40)}. Other leagues need "?sport=".`);
    return game;
  }
}
