import { IsBoolean, IsIn, IsInt, IsISO8601, IsOptional, IsString, Matches, Min } from 'class-validator';
import { Doc } from '../validation/json-schema.js';

export const ARCHIVES = ['wayback', 'commoncrawl'] as const;
export type ArchiveName = (typeof ARCHIVES)[number];

/** Where a page that was not fetched from its site came from. */
export type CaptureOrigin = ArchiveName | 'warc';

/** The ways in which a copy of a link's page reaches Sluice. Between equally whole copies, an earlier kind is preferred. */
export const COPY_KINDS = [
  'live',
  'browser',
  'warc',
  'wayback',
  'commoncrawl',
  'api',
  'feed',
  'corpus',
] as const;
export type CopyKind = (typeof COPY_KINDS)[number];

const DAY = [/^\d{4}-\d\d-\d\d$/, { message: 'must be a date such as 2024-03-31' }] as const;

export class BackfillRequest {
  @Doc("Left out, the outlets' live sites are asked.")
  @IsOptional()
  @IsIn(ARCHIVES)
  archive?: ArchiveName;

  @Doc('The first day.')
  @IsISO8601({ strict: true })
  @Matches(...DAY)
  since!: string;

  @Doc('The last day. Left out, it is today.')
  @IsOptional()
  @IsISO8601({ strict: true })
  @Matches(...DAY)
  until?: string;

  @Doc('Only this outlet, by its host.')
  @IsOptional()
  @IsString()
  source?: string;

  @Doc('The most links to take for each outlet.')
  @IsOptional()
  @IsInt()
  @Min(1)
  maxArticles?: number;

  @Doc('With an archive: estimates the requests and the time, and starts nothing.')
  @IsOptional()
  @IsBoolean()
  dryRun?: boolean;
}
