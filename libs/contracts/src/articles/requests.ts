import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsOptional,
  IsString,
  Matches,
  Max,
  MaxLength,
  Min,
} from 'class-validator';
import { Doc } from '../validation/json-schema.js';
import {
  EXPORT_FORMATS,
  PROCESSING_STEPS,
  type ProcessingStep,
  type Question,
  QUESTIONS,
  TOPIC_LABELS,
  type TopicLabel,
} from './enums.js';
import { ArticleFilter } from './filter.js';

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
  @IsIn(EXPORT_FORMATS)
  format: (typeof EXPORT_FORMATS)[number] = 'csv';

  @Doc('Only these columns, in this order.')
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(500)
  @IsString({ each: true })
  columns?: string[];

  @Doc("False leaves the articles' text out, so that the file can be shared.")
  @IsBoolean()
  text: boolean = true;
}

export class WireServicesRequest {
  @Doc('They replace the names that the dataset had added.')
  @IsArray()
  @ArrayMaxSize(200)
  @IsString({ each: true })
  @Matches(/^(?=.{2,100}$).*\p{L}\S/u, { each: true, message: 'must each be a name of 2 to 100 characters' })
  names!: string[];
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

  @Doc('With `outlets`: the other outlets are counted together, under an empty `source`.')
  @IsOptional()
  @IsBoolean()
  others?: boolean;
}

export class CorrectLabelRequest {
  @IsIn(TOPIC_LABELS)
  label!: TopicLabel;
}

export class DecisionQuery {
  @IsIn(QUESTIONS)
  question!: Question;

  @Doc("For a topic among a dataset's own labels, that dataset.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  dataset?: string;
}

export class DecisionRequest extends DecisionQuery {
  @Doc('A topic, an originality, or a locality or `none`.')
  @IsString()
  @MaxLength(200)
  answer!: string;

  @Doc('Who decides.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  person?: string;
}

export class ReprocessRequest {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @Doc('This step and those after it run again.')
  @IsIn(PROCESSING_STEPS)
  from!: ProcessingStep;
}
