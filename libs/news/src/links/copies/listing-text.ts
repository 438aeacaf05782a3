// When the text in an outlet's API or feed may stand in for a story's page.
import type { Outlet } from '@sluice/news/outlets';
import { type Copy, isFromSite, type JudgedCopy, type OpenLink, type Story } from './copy.js';

/** So many pages must agree with a listing's texts before any is used. */
export const PAGES_TO_AGREE = 30;
/** The share of stories whose pages are still fetched and compared after that. */
export const SAMPLED_SHARE = 0.02;

const SHINGLE_WORDS = 4;
/** How much of the listing's text the page must have. */
const MIN_SHARE_ON_PAGE = 0.95;
/** A page may add this much to the text, for lines that its template puts under every story. */
const MAX_ADDED = { share: 0.1, words: 60 };

/** Marks that paywalls and membership plug-ins leave in a site's pages, and in the posts that they guard. */
const WALL_MARKS = new RegExp(
  [
    /\/plugins\/[\w-]{0,40}(?:paywall|member|restrict|subscription|wishlist|pelcro|wallkit|content-control)[\w-]{0,40}/,
    /(?:class|id)=["'][^"'<>]{0,200}?(?:paywall|regwall|content-gate|members?[-_]only|subscribers?[-_]only|pmpro|mepr-|rcp[-_]|wc-memberships)/,
    /tinypass\.com|\.piano\.io|poool\.fr|pelcro\.com|wallkit\.net|zephr\.com/,
    /"isAccessibleForFree"\s?:\s?"?false|content_tier["'][^<>]{0,20}(?:locked|metered)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** A sign in some markup that its site keeps stories for subscribers, even if this page is free. */
export function wallSignIn(html: string): string | undefined {
  const mark = WALL_MARKS.exec(html)?.[0];
  return mark && `its markup has the mark of a paywall or a membership plug-in (${mark.slice(-60)})`;
}

function shinglesOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .map((_, at) => words.slice(at, at + SHINGLE_WORDS).join(' '))
    .slice(0, Math.max(1, words.length - SHINGLE_WORDS + 1));
}

const namesOf = ({ authors }: Story) =>
  authors
    .map((name) => name.toLowerCase())
    .sort()
    .join(', ');

/** In what a listing's story differs from its page, if it does. */
export function differenceOf(listed: Story, page: Story): 'text' | 'byline' | 'day' | undefined {
  const inListing = shinglesOf(listed.text);
  const onPage = shinglesOf(page.text);
  const pageHas = new Set(onPage);
  const shared = inListing.filter((shingle) => pageHas.has(shingle)).length;
  const added = onPage.length - shared;
  if (
    shared < MIN_SHARE_ON_PAGE * inListing.length ||
    added > Math.max(MAX_ADDED.words, MAX_ADDED.share * shared)
  )
    return 'text';
  if (namesOf(listed) !== namesOf(page)) return 'byline';
  return page.publishedOn !== null && page.publishedOn !== listed.publishedOn ? 'day' : undefined;
}

type Known = Pick<Outlet, 'wall' | 'listingText'>;

export function trustIn(
  { wall, listingText }: Known,
  kind: 'api' | 'feed',
): 'refused' | 'sampling' | 'trusted' {
  const { agreed = 0, disagreement } = listingText[kind] ?? {};
  if (wall || disagreement) return 'refused';
  return agreed >= PAGES_TO_AGREE ? 'trusted' : 'sampling';
}

/** Whether a listing's text may be the link's article. `pages` are the link's other copies. */
export function mayStandIn(
  link: OpenLink,
  copy: Copy & { copyKind: 'api' | 'feed' },
  pages: JudgedCopy[],
): boolean {
  const trust = trustIn(link.rules, copy.copyKind);
  const answers = pages.filter(isFromSite);
  // Nothing can be compared with a page that is empty without script.
  if (answers.some(({ rejection }) => rejection?.cause === 'needs_javascript'))
    return copy.copyKind === 'feed' && trust !== 'refused';
  const isUnanswered = answers.length === 0 && ['discovered', 'article', 'extracted'].includes(link.status);
  return trust === 'trusted' && !copy.isSample && isUnanswered;
}
