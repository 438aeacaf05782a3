import { IsInt, IsISO8601, IsOptional, IsString, Matches, MaxLength, Min } from 'class-validator';
import { Doc } from '../validation/json-schema.js';

/** A slug is a word of a routing key, a queue's name and a Kubernetes label. */
export const DATASET_SLUG = /^[A-Za-z0-9][\w-]{0,62}$/;

export const LINK_STATUSES = [
  'discovered',
  'article',
  'not_article',
  'extracted',
  'paywalled',
  '404',
  '403',
] as const;
export type LinkStatus = (typeof LINK_STATUSES)[number];

/** Why a link has no article. The first five are waits, and leave it with the status `article`. */
export const LINK_CAUSES = [
  'failed',
  'outage',
  'postponed',
  'blocked',
  'stored',
  'url_rule',
  'recipe',
  'robots',
  'refused_address',
  'duplicate',
  'offsite',
  'bad_redirect',
  'not_html',
  'no_story',
  'needs_javascript',
  'needs_consent',
  'too_large',
  'http_error',
  'paywall',
  'missing',
  'forbidden',
  'in_archive',
  'no_capture',
  'excluded',
] as const;
export type LinkCause = (typeof LINK_CAUSES)[number];

/** Why discovery found nothing. */
export type DiscoveryCause =
  | 'no_such_host'
  | 'connection_refused'
  | 'unreachable'
  | 'missing'
  | 'forbidden'
  | 'blocked'
  | 'robots'
  | 'refused_address'
  | 'needs_javascript'
  | 'no_links';

/** The ways to list an outlet's stories, with what people call them. */
export const LISTING_TITLES = {
  'wordpress-api': "WordPress's REST API",
  sitemap: 'its sitemaps',
  feed: 'its feed',
  'blox-sitemap': "BLOX's sitemaps by day",
  'blox-search': "BLOX's search feed",
  'arc-sitemap': "Arc's paged sitemap",
  home: 'its home page',
  section: 'its section fronts',
} as const;
export type ListingName = keyof typeof LISTING_TITLES;

export const PLATFORMS = ['WordPress', 'BLOX', 'Arc', 'Creative Circle', 'Drupal', 'other'] as const;
export type Platform = (typeof PLATFORMS)[number];

/**
 * `complete`: listings prove the whole period, and none of its links is missing. `unknown`: nothing proves any of it.
 * `not collected`: some is proved, and none of its links has given an article.
 */
export type Collection = 'complete' | 'partial' | 'not collected' | 'unknown';

export const OUTLET_STATES = [
  'collecting',
  'new',
  'quiet',
  'paused',
  'out_of_quota',
  'blocked',
  'paywalled',
  'needs_javascript',
  'misread',
  'moved',
  'unreachable',
  'dead',
] as const;
export type OutletStateName = (typeof OUTLET_STATES)[number];

export class DatasetMessage {
  @Doc('The slug as it is stored. Routing keys have it in lower case.')
  @Matches(DATASET_SLUG)
  dataset!: string;
}

export class LinkMessage extends DatasetMessage {
  @Doc('The id in `candidate_links`.')
  @IsInt()
  @Min(1)
  linkId!: number;

  @IsString()
  @MaxLength(2000)
  url!: string;

  @Doc('The host of the outlet that owns the link.')
  @IsString()
  source!: string;
}

export class ArticleExtracted extends LinkMessage {
  @IsInt()
  @Min(1)
  articleId!: number;

  @IsOptional()
  @IsString()
  title!: string | null;
}

export class ArticleWithdrawn extends LinkMessage {
  @Doc('The id that the article had. If its link gives an article again, that one has a new id.')
  @IsInt()
  @Min(1)
  articleId!: number;

  @IsString()
  reason!: string;
}

export class HostPaused extends DatasetMessage {
  @IsString()
  host!: string;

  @IsISO8601()
  pausedUntil!: string;

  @IsString()
  reason!: string;
}
