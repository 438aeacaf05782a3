import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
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
  LOCALITIES,
  type Locality,
  ORIGINALITIES,
  type Originality,
  PROCESSING_STEPS,
  type ProcessingStep,
  REPORT_FORMATS,
  REPORT_VIEWS,
  SAMPLE_STRATA,
  TOPIC_LABELS,
  type TopicLabel,
} from './enums.js';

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

  @Doc(`One of the dataset's own labels, or of: ${TOPIC_LABELS.join(', ')}.`)
  @IsOptional()
  @IsString()
  @MaxLength(200)
  label?: string;

  @IsOptional()
  @IsIn(ORIGINALITIES)
  originality?: Originality;

  @Doc('Where its main place lies, seen from its outlet.')
  @IsOptional()
  @IsIn(LOCALITIES)
  locality?: Locality;

  @Doc("The FIPS code of its main place's county.")
  @IsOptional()
  @IsString()
  @Matches(/^\d{4,5}$/, { message: 'must be a FIPS code such as 29019' })
  county?: string;

  @Doc("An author's whole name, whatever its letter case, accents and punctuation.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  author?: string;

  @Doc('The id of any copy of a story. It matches all of them.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(Number.MAX_SAFE_INTEGER)
  story?: number;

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

  @Doc('Whether another copy of its story comes before it, in `dataset` if that is given.')
  @IsOptional()
  @IsBoolean()
  duplicate?: boolean;

  @Doc('Whether a step failed on it.')
  @IsOptional()
  @IsBoolean()
  setAside?: boolean;

  @Doc("Part of an outlet's name or host.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  outlet?: string;

  @Doc("Part of an author's name.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  byline?: string;

  @Doc('Part of a name that the article mentions.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  mentions?: string;

  @Doc("Part of the name of its main place, or of that place's county.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  place?: string;

  @Doc(
    'With `outlet`, a day in `from` and `to` is the day at the outlet, where that is known. By default it is in UTC.',
  )
  @IsOptional()
  @IsIn(['utc', 'outlet'])
  days?: 'utc' | 'outlet';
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

export class ReportQuery {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @Doc('What a row is. The HTML page has all views but `author`.')
  @IsIn(REPORT_VIEWS)
  by: (typeof REPORT_VIEWS)[number] = 'county';

  @Doc('The first day (2025-03-01, in UTC) or moment.')
  @IsOptional()
  @IsString()
  @MaxLength(40)
  from?: string;

  @Doc('The last day or moment, included.')
  @IsOptional()
  @IsString()
  @MaxLength(40)
  to?: string;

  @IsIn(REPORT_FORMATS)
  format: (typeof REPORT_FORMATS)[number] = 'json';
}

export class SampleQuery {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @IsInt()
  @Min(1)
  @Max(5000)
  size: number = 200;

  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  seed: number = 1;

  @Doc('The sample takes equally from each of these.')
  @IsIn(SAMPLE_STRATA)
  by: (typeof SAMPLE_STRATA)[number] = 'topic';

  @IsIn(['csv', 'xlsx'])
  format: 'csv' | 'xlsx' = 'csv';
}

export class CodedSampleRequest {
  @IsString()
  dataset!: string;

  @Doc("Rows of a sample's sheet: `id`, `coder`, `sample`, and any of `topic`, `originality` and `locality`.")
  @IsArray()
  @ArrayMaxSize(10_000)
  @IsObject({ each: true })
  rows!: object[];

  @Doc('Whether the answers become corrections.')
  @IsBoolean()
  store: boolean = false;
}

export class StatesQuery {
  @Doc('Postal codes, such as MO.')
  @IsArray()
  @ArrayMaxSize(60)
  @IsString({ each: true })
  states!: string[];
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

export class ReprocessRequest {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @Doc('This step and those after it run again.')
  @IsIn(PROCESSING_STEPS)
  from!: ProcessingStep;
}
