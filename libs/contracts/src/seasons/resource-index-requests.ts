import { IsBoolean, IsIn, IsInt, IsOptional, IsString, IsUUID, Max, MaxLength, Min } from 'class-validator';
import { Doc } from '../validation/json-schema.js';
import { PageQuery } from '../validation/page-query.js';
import {
  type Detail,
  DETAILS,
  DOCUMENT_TYPES,
  type DocumentType,
  type Provider,
  PROVIDERS,
  type Scope,
  SCOPES,
  type Shape,
  SHAPES,
  type Sport,
  SPORTS,
} from './enums.js';

export class ResourceIndexQuery extends PageQuery {
  @IsOptional()
  @IsUUID('loose')
  correlationId?: string;

  @IsOptional()
  @IsIn(SPORTS)
  sport?: Sport;

  @Doc('The same as `sport`, under the name that records have for it.')
  @IsOptional()
  @IsIn(SPORTS)
  sportId?: Sport;

  @IsOptional()
  @IsIn(PROVIDERS)
  provider?: Provider;

  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(9999)
  seasonYear?: number;

  @IsOptional()
  @IsIn(DOCUMENT_TYPES)
  documentType?: DocumentType;

  @IsOptional()
  @IsBoolean()
  isRecurring?: boolean;

  @IsOptional()
  @IsBoolean()
  isEnabled?: boolean;

  @IsOptional()
  @IsBoolean()
  isQueued?: boolean;
}

export class ResourceIndexChange {
  @IsOptional()
  @IsBoolean()
  isEnabled?: boolean;

  @Doc('For recurring records: five fields, or six with seconds first, in UTC.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  cronExpression?: string;
}

export class RecurringIndexRequest {
  @Doc('Five fields, or six with seconds first, in UTC.')
  @IsString()
  @MaxLength(200)
  cronExpression!: string;

  @Doc('Only true: other records are made by asking for a season.')
  @IsBoolean()
  isRecurring: boolean = true;

  @IsBoolean()
  isEnabled: boolean = true;

  @Doc('What to keep fresh. Without it, give `sportId` and `documentType`.')
  @IsOptional()
  @IsString()
  @MaxLength(2000)
  uri?: string;

  @IsOptional()
  @IsIn(SPORTS)
  sportId?: Sport;

  @Doc('The same as `sportId`.')
  @IsOptional()
  @IsIn(SPORTS)
  sport?: Sport;

  @IsIn(PROVIDERS)
  provider: Provider = 'Espn';

  @Doc('The type that a tier lists. TeamSeason, the default, brings the games.')
  @IsOptional()
  @IsIn(DOCUMENT_TYPES)
  documentType?: DocumentType;

  @Doc('Without it, and without a year in `uri`, each tick takes the current season.')
  @IsOptional()
  @IsInt()
  seasonYear?: number;

  @IsOptional()
  @IsIn(SCOPES)
  scope?: Scope;

  @Doc('For a record that brings the games: `summary` or `full`. The default is as for a season.')
  @IsOptional()
  @IsIn(DETAILS)
  detail?: Detail;

  @Doc('Whatever is given, the record gets the shape that its address has.')
  @IsOptional()
  @IsIn(SHAPES)
  shape?: Shape;
}
