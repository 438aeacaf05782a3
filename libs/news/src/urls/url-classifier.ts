import { hasDateAndName, hasStoryId, partsOf, type UrlParts, UUID, wordsOf } from './url-parts.js';
import * as vocabulary from './url-vocabulary.js';

export interface UrlVerdict {
  /** The best guess from the address alone. */
  isArticle: boolean;
  /** False when only the page can tell. Such a link is fetched, whatever the guess. */
  isCertain: boolean;
  reason: string;
}

const FILE_EXTENSION =
  /\.(?:jpe?g|png|gif|webp|avif|svg|ico|pdf|docx?|xlsx?|pptx?|csv|zip|gz|mp[34]|m4a|mov|wav|css|js|json|xml|rss|atom|ics|txt|woff2?)$/i;
const ID_PARAMETER =
  /(?:^\?|&)(?:p|id|sid|aid|nid|(?:article|story|news|post|item|content)_?(?:id)?)=[\w-]*\d/i;
const HOUSE_PHRASE =
  /terms-of|privacy-policy|code-of-(?:ethics|conduct)|opt-out|who-we-are|what-we-do|sign-up/;
/** Pages that the law or the trade has most news sites keep. */
const STOCK_PAGE =
  /do-not-sell|notice-at-collection|public-(?:inspection-)?file(?!s)|closed-captioning|report-an?-(?:error|typo)|a-news-tip|submission-form/;
/** One publishing system names each asset by its kind and a UUID. */
const OTHER_ASSET = new RegExp(`^(?:image|ad|page|pdf|business)_${UUID.source}$`);
const HEADLINE_WORDS = 5;

const article = (reason: string): UrlVerdict => ({ isArticle: true, isCertain: true, reason });
const other = (reason: string): UrlVerdict => ({ isArticle: false, isCertain: true, reason });
const guess = (isArticle: boolean, reason: string): UrlVerdict => ({ isArticle, isCertain: false, reason });

function notAPage({ url }: UrlParts): UrlVerdict | undefined {
  if (FILE_EXTENSION.test(url.pathname)) return other('a file, not a page');
  const labels = url.hostname.split('.');
  if (vocabulary.PLATFORM_HOSTS.has(labels.slice(-2).join('.')))
    return guess(false, 'a social or app platform');
  if (labels.length > 2 && vocabulary.SERVICE_SUBDOMAINS.has(labels[0]!))
    return guess(false, 'a service host');
  return undefined;
}

function byQuery({ url, segments, name }: UrlParts): UrlVerdict | undefined {
  if (/[?&](?:page_id=|post_type=(?!post(?:&|$)))/.test(url.search))
    return guess(false, 'a page that is no post');
  if (/click|redirect|track/.test(segments.at(-1) ?? '') && url.search && name.length < 3)
    return guess(false, 'a click tracker');
  if (segments.length > 1) return undefined;
  if (ID_PARAMETER.test(url.search)) return guess(true, 'a story id in the query');
  if (segments.length > 0) return undefined;
  if (!url.search) return other('a home page');
  return /[?&](?:s|q|cat|tag|author|paged?|feed)=/.test(url.search)
    ? other('a listing or search page')
    : guess(false, 'a home page with a query');
}

function listing(parts: UrlParts): UrlVerdict | undefined {
  const { segments, name } = parts;
  if (/(?:^|\/)page\/\d+$/.test(segments.join('/'))) return other('a page of a listing');
  if (/^(?:(?:archives?|news|date)\/)?(?:19|20)\d\d(?:\/\d\d?){1,2}$/.test(segments.join('/'))) {
    return other('a date archive');
  }
  if (['feed', 'rss'].includes(segments.at(-1)!)) return other('a feed');
  const at = segments.findIndex((segment) => vocabulary.LISTING_FOLDERS.has(segment));
  if (at < 0) return undefined;
  const reason = `a listing under /${segments[at]}/`;
  if (hasDateAndName(parts)) return undefined;
  // Some sites file stories below their listings: /category/sports/tigers-win-the-state-title.
  if (at < segments.length - 2 && name.length > HEADLINE_WORDS) return undefined;
  return name.length >= HEADLINE_WORDS - 1 || hasStoryId(parts) ? guess(false, reason) : other(reason);
}

function hubOrGuide(parts: UrlParts): UrlVerdict | undefined {
  const { segments, name } = parts;
  if (hasDateAndName(parts)) return undefined;
  const folder = segments.slice(0, -1).find((segment) => vocabulary.HUB_FOLDERS.has(segment));
  if (folder && name.length <= HEADLINE_WORDS && !hasStoryId(parts))
    return guess(false, `a hub under /${folder}/`);
  return segments.some((segment) => vocabulary.COMMERCE_FOLDERS.has(segment))
    ? guess(false, 'a shopping page')
    : undefined;
}

/** Pages whose id or long name would otherwise pass for a story's. */
function lookalike(parts: UrlParts): UrlVerdict | undefined {
  const { segments, name } = parts;
  if (hasDateAndName(parts)) return undefined;
  const last = segments.at(-1) ?? '';
  const folder = segments.slice(0, -1).find((segment) => vocabulary.DIRECTORY_FOLDERS.has(segment));
  if (folder && name.length <= HEADLINE_WORDS + 1) return guess(false, `an entry under /${folder}/`);
  if (OTHER_ASSET.test(last)) return guess(false, 'an asset that is no story');
  if (segments.length <= 2 && STOCK_PAGE.test(last)) return guess(false, 'named like a service page');
  const isBeat = (word: string) => vocabulary.SECTION_WORDS.has(word) || vocabulary.BEAT_WORDS.has(word);
  const isLongSection = name.length >= 3 && name.every(isBeat) && !hasStoryId(parts) && !isSection(parts);
  return isLongSection ? guess(false, 'named like a section') : undefined;
}

function servicePage(parts: UrlParts): UrlVerdict | undefined {
  const { segments, slug, name } = parts;
  if (hasDateAndName(parts) || slug.length > HEADLINE_WORDS + 1) return undefined;
  const folder = segments.find((segment) => vocabulary.SERVICE_FOLDERS.has(segment));
  if (folder) {
    const reason = `a service page (${folder})`;
    const isPlain = folder === segments.at(-1) || (slug.length < 3 && !/\d/.test(segments.at(-1)!));
    if (isPlain) return other(reason);
    if (folder === segments[0]) return guess(false, reason);
  }
  const letters = name.filter((word) => !/^\d+$/.test(word));
  const matches = letters.filter((word) => vocabulary.SERVICE_WORDS.has(word)).length;
  if (matches === 0) return undefined;
  if (
    /^(?:privacy|cookies?|terms)-(?:policy|notice|of-use|of-service|(?:and-)?conditions)$/.test(
      name.join('-'),
    )
  ) {
    return other('a legal page');
  }
  return matches * (hasStoryId(parts) ? 1 : 3) >= letters.length
    ? guess(false, 'named like a service page')
    : undefined;
}

/** A site's pages about itself sit at the top, and name the site or ask the reader for something. */
function housePage(parts: UrlParts): UrlVerdict | undefined {
  const { url, segments, name } = parts;
  if (hasDateAndName(parts)) return undefined;
  if (vocabulary.HOUSE_FOLDERS.has(segments[0]!)) return guess(false, `a page under /${segments[0]}/`);
  if (segments.length > 1 || name.length > HEADLINE_WORDS + 1) return undefined;
  if (name.includes(url.hostname.split('.').at(-2)!)) return guess(false, 'named after the site');
  const isAppeal = name.length <= HEADLINE_WORDS && vocabulary.APPEAL_WORDS.has(name[0]!);
  return isAppeal || HOUSE_PHRASE.test(name.join('-'))
    ? guess(false, 'named like a service page')
    : undefined;
}

function story(parts: UrlParts): UrlVerdict | undefined {
  const { url, segments, slug, name } = parts;
  if (hasDateAndName(parts)) return article('a date and a name in the path');
  if (hasStoryId(parts)) return article('a story id in the path');
  if (slug.length > HEADLINE_WORDS) return article('a headline in the path');
  if (slug.length === HEADLINE_WORDS) return guess(true, 'a short headline in the path');
  const inStoryFolder = segments
    .slice(0, -1)
    .some((segment) => vocabulary.STORY_FOLDERS.has(segment.replace(/^news-/, '')));
  if (inStoryFolder && (slug.length > 1 || /\d/.test(segments.slice(-2).join()))) {
    return guess(true, 'in a folder of stories');
  }
  if (
    segments.length > 1 &&
    segments.slice(-2).some((segment) => /^\d{3,}$/.test(segment) && !/^20\d\d$/.test(segment))
  ) {
    return guess(true, 'a number in the path');
  }
  if (
    segments.length > 1 &&
    name.some((word) => word.length >= 10 && /\d[a-z]+\d|[a-z]\d+[a-z]/.test(word))
  ) {
    return guess(true, 'an opaque id in the path');
  }
  const isSerial = (word = '') => /^(?!19\d\d$|20\d\d$)\d{3,4}$/.test(word);
  if (segments.length > 1 && name.length >= 3 && (isSerial(name[0]) || isSerial(name.at(-1)))) {
    return guess(true, 'a number and a name in the path');
  }
  if (ID_PARAMETER.test(url.search) && segments.length < 3) return guess(true, 'a story id in the query');
  const readsAsSentence = name.some((word) => vocabulary.SENTENCE_WORDS.has(word));
  if (name.length + Number(readsAsSentence) >= HEADLINE_WORDS - 1 && !isSection(parts)) {
    return guess(true, 'a short headline in the path');
  }
  return undefined;
}

function isSection({ url, segments }: UrlParts): boolean {
  return !url.search && segments.flatMap(wordsOf).every((word) => vocabulary.SECTION_WORDS.has(word));
}

/** A folder that any site may have, such as /news/, /local-news/ or /en/. */
export function isGenericSection(address: string): boolean {
  const { url, segments } = partsOf(new URL(address));
  const isGeneric = (word: string) =>
    vocabulary.SECTION_WORDS.has(word) ||
    vocabulary.SITE_FOLDERS.has(word) ||
    vocabulary.LISTING_FOLDERS.has(word);
  return !url.search && segments.flatMap(wordsOf).every(isGeneric);
}

/** In order: the first rule with an opinion decides. */
const RULES = [notAPage, byQuery, listing, hubOrGuide, servicePage, housePage, lookalike, story];

/** Tells articles from other pages by the shape of the address. No rule names a news site. */
export function classifyUrl(normalizedUrl: string): UrlVerdict {
  const parts = partsOf(new URL(normalizedUrl));
  for (const rule of RULES) {
    const verdict = rule(parts);
    if (verdict) return verdict;
  }
  return isSection(parts)
    ? other('a section front')
    : guess(false, 'a short path with no date, id or headline');
}

/** A lost article costs more than a wasted request, so doubt counts as yes. */
export function isWorthFetching(verdict: UrlVerdict): boolean {
  return verdict.isArticle || !verdict.isCertain;
}
