import {
  ArrayMaxSize,
  ArrayMinSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsNumber,
  IsObject,
  IsOptional,
  IsString,
  Matches,
  Max,
  MaxLength,
  Min,
} from 'class-validator';
import { SearchFilter, StoryFilter } from '../articles/filter.js';
import { TABLE_FORMATS } from '../formats.js';
import { Doc, Repeated } from '../validation/json-schema.js';

export const REPORT_VIEWS = ['county', 'outlet', 'topic', 'week', 'month', 'author'] as const;
export const REPORT_FORMATS = ['json', ...TABLE_FORMATS, 'html'] as const;
export const SAMPLE_STRATA = ['topic', 'outlet', 'originality', 'locality', 'none'] as const;
export type SampleStrata = (typeof SAMPLE_STRATA)[number];
export const MAX_SAMPLE_SIZE = 5000;
export const INTERVALS = ['day', 'week', 'month'] as const;
export type Interval = (typeof INTERVALS)[number];
export const TREND_VIEWS = [...INTERVALS, 'outlet', 'county', 'term', 'reprint'] as const;
export const TREND_FORMATS = ['json', ...TABLE_FORMATS] as const;
export const MAX_SEARCHES = 5;

export class ReportQuery extends SearchFilter {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @Doc(`What a row is: ${REPORT_VIEWS.join(', ')}, or any column of the outlets' list, such as owner.`)
  @IsString()
  @MaxLength(200)
  by: string = 'county';

  @Doc('Counts obituaries, opinion, press releases and notices as original local news.')
  @IsBoolean()
  includeNonNews: boolean = false;

  @IsIn(REPORT_FORMATS)
  format: (typeof REPORT_FORMATS)[number] = 'json';
}

export class TrendQuery extends StoryFilter {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @Doc(
    `Up to ${MAX_SEARCHES} searches, each given as a \`q\` of its own. One takes "quoted phrases", or, and -excluded words.`,
  )
  @Repeated()
  @IsArray()
  @ArrayMinSize(1)
  @ArrayMaxSize(MAX_SEARCHES, { message: `must be at most ${MAX_SEARCHES} searches` })
  @IsString({ each: true })
  @Matches(/^(?=.{1,500}$).*[\p{L}\d]/su, {
    each: true,
    message: 'must each have a word, and at most 500 characters',
  })
  q!: string[];

  @Doc('What a row of a file is. JSON has all of these, with weeks unless this names another period.')
  @IsIn(TREND_VIEWS)
  by: (typeof TREND_VIEWS)[number] = 'week';

  @IsIn(TREND_FORMATS)
  format: (typeof TREND_FORMATS)[number] = 'json';
}

class SampleDesign {
  @IsString()
  @MaxLength(200)
  dataset!: string;

  @Doc('The sample takes equally from each of these.')
  @IsIn(SAMPLE_STRATA)
  by: SampleStrata = 'topic';
}

export class SampleQuery extends SampleDesign {
  @IsInt()
  @Min(1)
  @Max(MAX_SAMPLE_SIZE)
  size: number = 200;

  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  seed: number = 1;

  @IsIn(['csv', 'xlsx'])
  format: 'csv' | 'xlsx' = 'csv';
}

export class CodingQuery extends SampleQuery {
  @Doc('Adds the answers that this coder has stored.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  coder?: string;
}

export class SampleSizeQuery extends SampleDesign {
  @Doc(
    'The wanted margin of a 95% interval, in percentage points. A number under 1 is a share, so 0.05 is 5.',
  )
  @IsNumber()
  @Min(0.001)
  @Max(50)
  margin!: number;
}

export class CodedSampleRequest {
  @IsString()
  dataset!: string;

  @Doc("Rows of a sample's sheet: `id`, `coder`, `sample`, and any of `topic`, `originality` and `locality`.")
  @IsArray()
  @ArrayMaxSize(10_000)
  @IsObject({ each: true })
  rows!: object[];

  @Doc("Whether the answers are stored beside other coders'.")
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
