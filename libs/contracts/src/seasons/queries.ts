import { IsIn, IsInt, IsOptional, IsString, Max, MaxLength, Min } from 'class-validator';
import { TABLE_FORMATS, type TableFormat } from '../formats.js';
import { Doc } from '../validation/json-schema.js';
import { PageQuery } from '../validation/page-query.js';
import { RUN_KINDS, RUN_STATES, type RunKind, type RunState, type Sport, SPORTS } from './enums.js';

export class RunQuery extends PageQuery {
  @IsIn(RUN_KINDS)
  kind: RunKind = 'season';

  @IsOptional()
  @IsIn(SPORTS)
  sport?: Sport;

  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(9999)
  seasonYear?: number;

  @IsOptional()
  @IsIn(RUN_STATES)
  state?: RunState;
}

export class SportQuery extends PageQuery {
  @IsIn(SPORTS)
  sport: Sport = 'FootballNcaa';
}

export class SeasonQuery {
  @IsIn(SPORTS)
  sport: Sport = 'FootballNcaa';

  @IsInt()
  @Min(0)
  @Max(9999)
  seasonYear!: number;
}

export class TeamQuery extends SportQuery {
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(9999)
  seasonYear?: number;
}

export class GameQuery extends TeamQuery {
  @IsOptional()
  @IsString()
  @MaxLength(40)
  teamId?: string;

  @Doc('1 is the preseason, 2 the regular season and 3 the postseason.')
  @IsOptional()
  @IsString()
  @MaxLength(40)
  seasonTypeId?: string;

  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(1000)
  week?: number;
}

export class RowQuery extends GameQuery {
  @IsOptional()
  @IsString()
  @MaxLength(40)
  gameId?: string;
}

export class RowExportQuery extends GameQuery {
  @IsIn(TABLE_FORMATS)
  format: TableFormat = 'csv';
}
