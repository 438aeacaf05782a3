import type { ListingName } from '@sluice/contracts';
import { arcSitemap } from './kinds/arc.js';
import { bloxSearch, bloxSitemap } from './kinds/blox.js';
import { feed } from './kinds/feed.js';
import { homePage } from './kinds/home-page.js';
import { sectionFronts } from './kinds/section-fronts.js';
import { sitemap } from './kinds/sitemap.js';
import { wordpressApi } from './kinds/wordpress-api.js';
import type { ListingKind } from './listing-kind.js';

/** The ways to list an outlet's stories, in the order in which they are read: of those that prove, the cheapest first. */
export const LISTING_KINDS: Record<ListingName, ListingKind> = {
  'wordpress-api': wordpressApi,
  sitemap,
  feed,
  'blox-sitemap': bloxSitemap,
  'blox-search': bloxSearch,
  'arc-sitemap': arcSitemap,
  home: homePage,
  section: sectionFronts,
};
