import { IsBoolean, IsIn, IsInt, IsOptional, IsString, Max, MaxLength, Min } from 'class-validator';
import { Doc } from '../validation/json-schema.js';
import { PROCESSING_STEPS, type ProcessingStep, TOPIC_LABELS, type TopicLabel } from './enums.js';

export class ArticleFilter {
  @Doc("A dataset's slug.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  dataset?: string;

  @Doc("An outlet's host.")
  @IsOptional()
  @IsString()
  @MaxLength(300)
  source?: string;

  @Doc('The first day (2025-03-01, in UTC) or moment. An article with no date counts as of its extraction.')
  @IsOptional()
  @IsString()
  @MaxLength(40)
  from?: string;

  @Doc('The last day or moment, included.')
  @IsOptional()
  @IsString()
  @MaxLength(40)
  to?: string;

  @IsOptional()
  @IsIn(TOPIC_LABELS)
  label?: TopicLabel;

  @Doc('A whole name, whatever its letter case, accents and punctuation.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  entity?: string;

  @Doc('Words in the title or text. It takes "quoted phrases", or, and -excluded words.')
  @IsOptional()
  @IsString()
  @MaxLength(500)
  q?: string;

  @IsOptional()
  @IsBoolean()
  wire?: boolean;

  @IsOptional()
  @IsBoolean()
  opinion?: boolean;

  @IsOptional()
  @IsBoolean()
  obituary?: boolean;

  @Doc('Whether it nearly repeats another article.')
  @IsOptional()
  @IsBoolean()
  duplicate?: boolean;

  @Doc('Whether a step failed on it.')
  @IsOptional()
  @IsBoolean()
  setAside?: boolean;
}

export class ArticleListQuery extends ArticleFilter {
  @Doc('The `nextCursor` of the previous page.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  cursor?: string;

  @IsInt()
  @Min(1)
  @Max(1000)
  limit: number = 50;
}

export class ArticleExportQuery extends ArticleFilter {
  @IsIn(['csv', 'xlsx', 'jsonl'])
  format: 'csv' | 'xlsx' | 'jsonl' = 'csv';
}

export class TopicCountQuery extends ArticleFilter {
  @IsIn(['day', 'week', 'month'])
  interval: 'day' | 'week' | 'month' = 'week';

  @Doc('Keeps only the latest so many periods that have articles.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(100_000)
  periods?: number;

  @Doc('Keeps only so many outlets: those with the most articles in the kept periods.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(100_000)
  outlets?: number;
}

export class CorrectLabelRequest {
  @IsIn(TOPIC_LABELS)
  label!: TopicLabel;
}

export class ReprocessRequest {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @Doc('This step and those after it run again.')
  @IsIn(PROCESSING_STEPS)
  from!: ProcessingStep;
}
