import { Controller, Get, Param } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { GameQuery, type Page, type PageQuery, SportQuery, TeamQuery } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import type { SeasonTableName } from '@sluice/seasons';
import { QueryOf } from '../http/request-decorators.js';

type Row = Record<string, unknown>;
/** SQL conditions, each with `?` for its value. One whose value is undefined is left out. */
type Filters = Record<string, unknown>;

const camelCased = (row: Row): Row =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [
      name.replace(/_(.)/g, (_, first: string) => first.toUpperCase()),
      value,
    ]),
  );

@ApiTags('Season data')
@Controller('api')
export class SeasonDataController {
  constructor(private readonly database: Database) {}

  @Get('seasons')
  @ApiOperation({ summary: 'List the seasons in the tables' })
  seasons(@QueryOf(SportQuery) query: SportQuery) {
    return this.page('seasons', { 'sport = ?': query.sport }, 'year DESC', query);
  }

  @Get('teams')
  @ApiOperation({ summary: 'List teams, a row for each season' })
  teams(@QueryOf(TeamQuery) query: TeamQuery) {
    const filters = { 'sport = ?': query.sport, 'season_year = ?': query.seasonYear };
    return this.page('team_seasons', filters, 'season_year DESC, display_name, id', query);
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
    return this.page('contests', filters, 'start_time, id', query);
  }

  @Get('games/:id')
  @ApiOperation({ summary: 'A game with its competitors, line scores and drives' })
  async game(@Param('id') id: string, @QueryOf(SportQuery) query: SportQuery) {
    const game = await this.findGame(id, query);
    const partsIn = async (table: SeasonTableName, order: string) =>
      (
        await this.page(table, { 'sport = ?': query.sport, 'contest_id = ?': id }, order, {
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
    return this.page('plays', { 'sport = ?': query.sport, 'contest_id = ?': id }, 'ordinal, id', query);
  }

  private async findGame(id: string, { sport }: SportQuery): Promise<Row> {
    const filters = { 'sport = ?': sport, 'id = ?': /^\d+$/.test(id) ? id : '' };
    const [game] = (await this.page('contests', filters, 'id', { page: 1, pageSize: 1 })).items;
    if (!game)
      throw new NotFoundError(`There is no ${sport} game ${id.slice(0, 40)}. Other leagues need "?sport=".`);
    return game;
  }

  private async page(
    table: SeasonTableName,
    filters: Filters,
    order: string,
    paging: PageQuery,
  ): Promise<Page<Row>> {
    const { page, pageSize } = paging;
    const given = Object.entries(filters).filter(([, value]) => value !== undefined);
    const from = `FROM ${table} WHERE ${given.map(([condition], index) => condition.replace('?', () => `$${index + 1}`)).join(' AND ')}`;
    const values = given.map(([, value]) => value);
    const rows = await this.database.query(
      `SELECT * ${from} ORDER BY ${order} LIMIT ${pageSize} OFFSET ${(page - 1) * pageSize}`,
      values,
    );
    const [counted] = await this.database.query<{ count: number }>(`SELECT count(*) ${from}`, values);
    return { items: rows.map(camelCased), total: counted!.count, page, pageSize };
  }
}
