import { type Block, isHeading, type Layout } from './body/blocks.js';
import { endsSentence, readingLength } from './body/prose.js';
import { contains, type Element } from './html/element.js';
import { type Declarations, typesOf } from './metadata/declarations.js';
import type { Title } from './metadata/title.js';

export type PageVerdict = 'article' | 'not_article' | 'paywalled' | 'needs_javascript' | 'soft_404';

export interface Judgement {
  verdict: PageVerdict;
  reason: string;
}

export interface Evidence extends Title {
  layout: Layout;
  declarations: Declarations;
  container: Element;
  body: Block[];
  hasWithheldText: boolean;
  hasDate: boolean;
}

const NOT_FOUND_TITLE =
  /^(?:oops|sorry|error)?\W{0,3}(?:404(?:\W{0,3}(?:error|page|not found|file)\b.*)?|(?:(?:the|this|that) )?(?:page|article|story|content|file)? ?(?:(?:was |is )?not found|no longer (?:exists|available)|(?:can.?t|cannot|could ?n.t|could not) be found|does ?n.t exist|does not exist|unavailable)|nothing (?:was )?found|página no encontrada)\W{0,3}(?:404\W?)?$/i;
const NOT_FOUND_TEXT =
  /\b(?:page|article|story|url)\b.{0,50}\b(?:(?:not|n.t) (?:be )?(?:found|exist)|no longer (?:exists|available))|\b(?:can.?t|cannot|couldn.t|could not) find (?:the|that|this) (?:page|article|story)/i;
const PAYWALL_NOTICE =
  /\b(?:subscribe|log ?in|sign in|register|subscription)\b.{0,60}\bto (?:continue|keep|finish) reading|\bto (?:continue reading|read the (?:full|rest)|view this|access this)\b.{0,80}\b(?:subscri|log ?in|sign in)|\b(?:subscribe|log ?in|sign in) to (?:read|unlock|view|access|continue)\b|\b(?:article|story|content) is (?:only |exclusively )?(?:available |reserved |exclusive )?(?:only )?(?:for|to) (?:\w+ ){0,2}(?:subscribers|members)|\breached your\b.{0,30}\b(?:limit|free articles)|\bsubscription (?:is )?required\b/i;
const SCRIPT_NOTICE =
  /\b(?:enable|requires?|turn on|need|without)\b.{0,20}\bjavascript|\bjavascript (?:is|must be) (?:required|disabled|enabled)/i;
const LISTING_TYPE = /^(?:CollectionPage|SearchResultsPage|ProfilePage|ContactPage|AboutPage)$/;

// In characters of body text.
const MIN_DECLARED_ARTICLE = 40;
const MIN_ARTICLE = 100;
const MAX_NOTICE_PAGE = 400;
const MAX_TEASER = 700;

/** Text that a publisher scrambles for non-subscribers. It is recognised only so that it can be left out. */
export function isScrambled({ text }: Block): boolean {
  return /^kAm(?![a-z]{2})|k\^Am/.test(text);
}

export function isPaywallNotice({ text }: Block): boolean {
  return text.length < MAX_NOTICE_PAGE && PAYWALL_NOTICE.test(text);
}

function missingPage(
  { title, windowTitle, body }: Evidence,
  length: number,
  isDeclared: boolean,
): string | undefined {
  const titles = [title ?? '', ...windowTitle.split(/\s[|–—-]\s/)];
  if (titles.some((text) => NOT_FOUND_TITLE.test(text))) return 'its title says that the page was not found';
  const saysSo =
    !isDeclared && length < MAX_NOTICE_PAGE && body.some(({ text }) => NOT_FOUND_TEXT.test(text));
  return saysSo ? 'its text says that the page was not found' : undefined;
}

/** A metered site marks every article as not free and still serves it whole, so a mark counts only on a stub. */
function paywall(
  { layout, declarations, hasWithheldText, container, headline }: Evidence,
  length: number,
): string | undefined {
  if (hasWithheldText) return 'the text is scrambled or hidden for non-subscribers';
  if (length > MAX_TEASER) return undefined;
  const from = (headline ?? container).index;
  const isShownInStory = ({ owner }: Block) =>
    owner.lastIndex >= from && !layout.hints[owner.index]?.startsWith('foreign');
  if (layout.blocks.some((block) => isPaywallNotice(block) && isShownInStory(block))) {
    return 'a notice asks for a subscription in place of the text';
  }
  const isMarked =
    /^false$/i.test(String(declarations.article?.isAccessibleForFree)) ||
    declarations.first('article:content_tier') === 'locked';
  return isMarked && length < MAX_NOTICE_PAGE
    ? 'the page is marked as not free, and holds only a teaser'
    : undefined;
}

function emptyShell({ layout: { page, blocks } }: Evidence, length: number): string | undefined {
  if (length >= MAX_NOTICE_PAGE) return undefined;
  const isNotice = ({ text }: Block) => text.length < MAX_NOTICE_PAGE && SCRIPT_NOTICE.test(text);
  if (length < MIN_ARTICLE && blocks.some(isNotice)) return 'the page asks for JavaScript and has no text';
  const hasCode = page.elements.some(
    ({ tag, attributes }) => tag === 'script' && !attributes.type?.includes('ld+json'),
  );
  const hasMount = page.elements.some(
    ({ attributes, textLength }) => /^_*(?:root|app|next|nuxt)$/.test(attributes.id ?? '') && textLength < 30,
  );
  const isBare = page.root.textLength < MIN_DECLARED_ARTICLE || (hasMount && length < MIN_ARTICLE);
  return hasCode && isBare ? 'the page is a script with no text' : undefined;
}

function listing(evidence: Evidence, length: number, isDeclared: boolean): string | undefined {
  const { layout, declarations, body, container, hasDate } = evidence;
  if (length < (isDeclared || hasDate ? MIN_DECLARED_ARTICLE : MIN_ARTICLE))
    return 'the page has no running text';
  if (declarations.article && length > MAX_TEASER) return undefined;
  const type = declarations.nodes.flatMap(typesOf).find((name) => LISTING_TYPE.test(name));
  if (type && !declarations.article) return `the page declares itself a ${type}`;

  // On a section front, each piece of prose follows the linked headline of another story.
  const isStoryLink = ({ linkShare, text, owner }: Block) =>
    linkShare > 0.8 && (isHeading(owner) || text.length > 25);
  const area = container.parent ?? container;
  const kept = new Set(body);
  let [teasers, teaserLength, sinceLink] = [0, 0, Infinity];
  for (const block of layout.blocks) {
    sinceLink = isStoryLink(block) ? 0 : sinceLink + 1;
    if (sinceLink > 3 || sinceLink === 0 || block.text.length < 40 || !contains(area, block.owner)) continue;
    teasers++;
    if (kept.has(block)) teaserLength += block.text.length;
    sinceLink = Infinity;
  }
  if (teasers >= 3 && teaserLength > length * (isDeclared ? 0.9 : 0.6))
    return 'the page lists teasers of other stories';
  if (isDeclared) return undefined;
  if (length < MAX_TEASER && !body.some(({ text }) => endsSentence(text))) return 'the page has no sentences';
  const storyLinks = layout.blocks.filter(isStoryLink).length;
  return !hasDate && length < MAX_NOTICE_PAGE && body.length < 2 && storyLinks >= 5
    ? 'the page is mostly links'
    : undefined;
}

const CHECKS = [
  ['soft_404', missingPage],
  ['paywalled', paywall],
  ['needs_javascript', emptyShell],
  ['not_article', listing],
] as const;

export function judgePage(evidence: Evidence): Judgement {
  const { body, declarations } = evidence;
  const length = body.reduce((sum, { text }) => sum + readingLength(text), 0);
  const isDeclared = declarations.article !== undefined || declarations.first('og:type') === 'article';
  for (const [verdict, check] of CHECKS) {
    const reason = check(evidence, length, isDeclared);
    if (reason) return { verdict, reason };
  }
  return {
    verdict: 'article',
    reason: isDeclared ? 'the page declares an article and has its text' : 'the page has running text',
  };
}
