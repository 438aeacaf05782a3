import type { Platform } from '@sluice/contracts';

/** What each publishing system leaves in its pages and in the addresses of its sitemaps. The first that fits decides. */
const MARKS: [Platform, RegExp][] = [
  ['BLOX', /\btncms\b|bloximages\./],
  ['Arc', /\/arc\/outboundfeeds\/|\/pf\/(?:dist|resources)\//],
  ['Creative Circle', /creativecirclemedia\.com/],
  ['WordPress', /api\.w\.org|\/wp-(?:content|includes)\/|\/wp-sitemap/],
  ['Drupal', /content=["']Drupal|\/sites\/default\/files\//],
];

export const platformIn = (text: string): Platform | undefined =>
  MARKS.find(([, mark]) => mark.test(text))?.[0];
