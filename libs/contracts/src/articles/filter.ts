import { IsBoolean, IsIn, IsInt, IsOptional, IsString, Matches, Max, MaxLength, Min } from 'class-validator';
import { Doc } from '../validation/json-schema.js';
import { LOCALITIES, type Locality, ORIGINALITIES, type Originality, TOPIC_LABELS } from './enums.js';

/** The filters that lists, exports, reports and trends share. */
export class StoryFilter {
  @Doc("An outlet's host.")
  @IsOptional()
  @IsString()
  @MaxLength(300)
  source?: string;

  @Doc('The first day (2025-03-01) or moment. An article with no date counts as of its extraction.')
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

  @IsOptional()
  @IsBoolean()
  wire?: boolean;

  @IsOptional()
  @IsBoolean()
  opinion?: boolean;

  @IsOptional()
  @IsBoolean()
  obituary?: boolean;

  @IsOptional()
  @IsBoolean()
  pressRelease?: boolean;

  @Doc('Whether it is a legal or public notice.')
  @IsOptional()
  @IsBoolean()
  notice?: boolean;

  @Doc('Whether it has a date of publication.')
  @IsOptional()
  @IsBoolean()
  dated?: boolean;

  @Doc("One of the publisher's own sections, whatever its letter case.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  section?: string;

  @Doc("One of the publisher's own tags, whatever its letter case.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  tag?: string;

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

  @Doc("Whose days count: by default each outlet's own, where that is known.")
  @IsOptional()
  @IsIn(['utc', 'outlet'])
  days?: 'utc' | 'outlet';
}

export class SearchFilter extends StoryFilter {
  @Doc('Words in the title or text. It takes "quoted phrases", or, and -excluded words.')
  @IsOptional()
  @IsString()
  @MaxLength(500)
  q?: string;
}

export class ArticleFilter extends SearchFilter {
  @Doc("A dataset's slug.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  dataset?: string;
}
