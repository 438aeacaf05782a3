import {
  ArrayMaxSize,
  ArrayMinSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsNumber,
  IsOptional,
  IsString,
  Max,
  MaxLength,
  Min,
} from 'class-validator';
import { Doc, Nested } from '../validation/json-schema.js';
import {
  type Detail,
  DETAILS,
  OPTIONAL_TIERS,
  type OptionalTier,
  type Pacing,
  PACINGS,
  type Provider,
  PROVIDERS,
  type Scope,
  SCOPES,
  type Sport,
  SPORTS,
  type Tier,
} from './enums.js';

const MINUTES_IN_A_YEAR = 525_600;
export const MAX_BULK_SEASONS = 200;

function Minutes(): PropertyDecorator {
  const rules = [IsOptional(), IsNumber(), Min(0), Max(MINUTES_IN_A_YEAR)];
  return (target, field) => rules.forEach((rule) => rule(target, field));
}

/** Minutes from the start of the run. */
export class TierDelays implements Partial<Record<Tier, number>> {
  @Minutes() season?: number;
  @Minutes() venue?: number;
  @Minutes() teamSeason?: number;
  @Minutes() athleteSeason?: number;
  @Minutes() coachSeason?: number;
  @Minutes() groupSeason?: number;
  @Minutes() ranking?: number;
  @Minutes() playerGameStatistics?: number;
}

export class SourcingOptions {
  @IsIn(SPORTS)
  sport!: Sport;

  @IsIn(PROVIDERS)
  sourceDataProvider: Provider = 'Espn';

  @Doc('Minutes from the start, fractions allowed. Keys left out come from configuration.')
  @IsOptional()
  @Nested(TierDelays)
  tierDelays?: TierDelays;

  @Doc('Fixed by default when `tierDelays` is given, and Adaptive otherwise.')
  @IsOptional()
  @IsIn(PACINGS)
  pacing?: Pacing;

  @Doc('Fbs by default. Leagues other than college football have only All.')
  @IsOptional()
  @IsIn(SCOPES)
  scope?: Scope;

  @Doc(
    '`summary` takes one request a game. `full` adds everything in the core API, and is the default for the leagues that offer it.',
  )
  @IsOptional()
  @IsIn(DETAILS)
  detail?: Detail;

  @Doc('Optional tiers. `playerGameStatistics` costs a request for each player in each game.')
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(20)
  @IsIn(OPTIONAL_TIERS, { each: true })
  include?: OptionalTier[];

  @Doc('Fetch everything again, even what is final.')
  @IsBoolean()
  refresh: boolean = false;

  @Doc('A boolean, or an object of booleans keyed by `default`, a tier or a document type.')
  @IsOptional()
  enableDependencyRequests?: unknown;
}

export class SeasonRequest extends SourcingOptions {
  @IsInt()
  seasonYear!: number;
}

export class BulkSeasonRequest extends SourcingOptions {
  @Doc('The years, unless `startYear` and `endYear` give a range.')
  @IsOptional()
  @IsArray()
  @ArrayMinSize(1)
  @ArrayMaxSize(MAX_BULK_SEASONS)
  @IsInt({ each: true })
  seasonYears?: number[];

  @IsOptional()
  @IsInt()
  startYear?: number;

  @Doc('The last year, included.')
  @IsOptional()
  @IsInt()
  endYear?: number;
}

export class DocumentRequest {
  @Doc("A URL of ESPN's core API, or a summary or scoreboard of its site API.")
  @IsString()
  @MaxLength(2000)
  uri!: string;

  @IsBoolean()
  refresh: boolean = false;
}

export class VerifyRequest {
  @Doc('Also fetch or process again whatever failed here.')
  @IsBoolean()
  repair: boolean = false;
}

export class RollbackRequest {
  @Doc('Only report what would be removed. Send false to remove it.')
  @IsBoolean()
  dryRun: boolean = true;

  @Doc('Keep the stored documents, so that sourcing the season again needs no request.')
  @IsBoolean()
  keepDocuments: boolean = false;
}
