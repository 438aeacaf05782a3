import { IsInt, IsOptional, IsString, IsUUID, Max, MaxLength, Min } from 'class-validator';
import { Doc } from '../validation/json-schema.js';
import { PageQuery } from '../validation/page-query.js';

export class DeadLetterQuery extends PageQuery {
  @IsOptional()
  @IsString()
  @MaxLength(255)
  queue?: string;

  @IsOptional()
  @IsUUID('loose')
  correlationId?: string;

  @Doc('One of the causes that `dead-letters/causes` gives.')
  @IsOptional()
  @IsString()
  cause?: string;
}

export class ReplayDeadLettersRequest {
  @Doc('Only the letters of this queue.')
  @IsOptional()
  @IsString()
  @MaxLength(255)
  queue?: string;

  @Doc('Only the letters of this run.')
  @IsOptional()
  @IsUUID('loose')
  correlationId?: string;

  @Doc('One of the causes that `dead-letters/causes` gives.')
  @IsOptional()
  @IsString()
  cause?: string;
}

export class MessageLogQuery {
  @IsUUID('loose')
  correlationId!: string;

  @Doc('The `position` of the last message of the previous page.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(Number.MAX_SAFE_INTEGER)
  before?: number;

  @IsInt()
  @Min(1)
  @Max(1000)
  limit: number = 100;
}
