import { IsIn, IsInt, IsNumber, IsOptional, IsString, Max, MaxLength, Min, Matches } from 'class-validator';
import { all } from '../validation/all-of.js';
import { Doc } from '../validation/json-schema.js';

export const LIST_KINDS = ['sources', 'articles'] as const;
export type ListKind = (typeof LIST_KINDS)[number];

const MAX_PACE_SECONDS = 30 * 86_400;

/** An optional length of time in a pace. */
export const IsPaceSeconds = () => all(IsOptional(), IsNumber(), Min(0), Max(MAX_PACE_SECONDS));

const IsCount = (max: number) => all(IsOptional(), IsInt(), Min(1), Max(max));

/** A key that is left out keeps its value. Null puts the default back, or lifts a limit or the schedule. */
export class DatasetSettingsRequest {
  @Doc('The least time between two requests to a host, in seconds.')
  @IsPaceSeconds()
  interRequestMin?: number | null;

  @Doc('The most time between two requests to a host, in seconds.')
  @IsPaceSeconds()
  interRequestMax?: number | null;

  @Doc("A host's rest between batches, in seconds.")
  @IsPaceSeconds()
  batchSleepSeconds?: number | null;

  @Doc('The first pause after a block, in seconds.')
  @IsPaceSeconds()
  captchaBackoffBase?: number | null;

  @Doc('The longest pause after a block, in seconds.')
  @IsPaceSeconds()
  captchaBackoffMax?: number | null;

  @Doc('Links fetched from a host between two rests.')
  @IsCount(1_000_000)
  batchSize?: number | null;

  @Doc('The newest links that discovery takes from each source.')
  @IsCount(1_000_000)
  maxArticles?: number | null;

  @Doc('How many days back discovery looks.')
  @IsCount(36_500)
  daysBack?: number | null;

  @Doc('Requests in flight at once, over all workers.')
  @IsCount(100_000)
  maxConcurrentRequests?: number | null;

  @Doc('Requests in one UTC day, over all workers.')
  @IsCount(1_000_000_000)
  maxRequestsPerDay?: number | null;

  @Doc('When discovery runs, as a cron expression in UTC.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  cron?: string | null;
}

export class ImportQuery {
  @Doc('Whether the URLs name outlets or articles. Left out, the list itself decides.')
  @IsOptional()
  @IsIn(LIST_KINDS)
  as?: ListKind;

  @Doc('The encoding of a text file, such as windows-1252 or macintosh. Left out, it is detected.')
  @IsOptional()
  @Matches(/^[\w.:-]{1,40}$/, { message: 'must be the name of an encoding' })
  encoding?: string;
}
