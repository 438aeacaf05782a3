import type { Block } from '../body/blocks.js';
import { readingLength } from '../body/prose.js';
import { hasScript } from '../html/element.js';
import { type Evidence, MAX_NOTICE_PAGE, MIN_ARTICLE, MIN_DECLARED_ARTICLE } from './evidence.js';
import { listing } from './listing.js';
import { consentPage, maintenanceNotice } from './notices.js';
import { paywall } from './paywall.js';

export type PageVerdict =
  'article' | 'not_article' | 'paywalled' | 'needs_javascript' | 'soft_404' | 'needs_consent' | 'unavailable';

export interface Judgement {
  verdict: PageVerdict;
  reason: string;
}

const NOT_FOUND_TITLE =
  /^(?:oops|sorry|error)?\W{0,3}(?:404(?:\W{0,3}(?:error|page|not found|file)\b.*)?|(?:(?:the|this|that) )?(?:page|article|story|content|file)? ?(?:(?:was |is )?not found|no longer (?:exists|available)|(?:can.?t|cannot|could ?n.t|could not) be found|does ?n.t exist|does not exist|unavailable)|nothing (?:was )?found|página no encontrada)\W{0,3}(?:404\W?)?$/i;
const NOT_FOUND_ENDING =
  /(?:[:»·] page not found|\bwe (?:can.?t|cannot|couldn.t|could not) (?:seem to )?find (?:the|that|this) page(?: you.{0,20})?)\W{0,3}$/i;
const NOT_FOUND_TEXT =
  /\b(?:page|article|story|url)\b.{0,50}\b(?:(?:not|n.t) (?:be )?(?:found|exist)|no longer (?:exists|available))|\b(?:can.?t|cannot|couldn.t|could not) find (?:the|that|this) (?:page|article|story)/i;
const SCRIPT_NOTICE =
  /\b(?:enable|requires?|turn on|need|without)\b.{0,20}\bjavascript|\bjavascript (?:is|must be) (?:required|disabled|enabled)/i;
function missingPage(
  { title, windowTitle, body }: Evidence,
  length: number,
  isDeclared: boolean,
): string | undefined {
  const titles = [title ?? '', ...windowTitle.split(/\s[|–—-]\s/)];
  if (titles.some((text) => NOT_FOUND_TITLE.test(text) || NOT_FOUND_ENDING.test(text)))
    return 'its title says that the page was not found';
  const saysSo =
    !isDeclared && length < MAX_NOTICE_PAGE && body.some(({ text }) => NOT_FOUND_TEXT.test(text));
  return saysSo ? 'its text says that the page was not found' : undefined;
}

function emptyShell(
  { layout: { page, blocks }, isCertain, headline }: Evidence,
  length: number,
  isDeclared: boolean,
): string | undefined {
  if (length >= MAX_NOTICE_PAGE || (isCertain && length > 0)) return undefined;
  const isNotice = ({ text }: Block) => text.length < MAX_NOTICE_PAGE && SCRIPT_NOTICE.test(text);
  if (length < MIN_ARTICLE && blocks.some(isNotice)) return 'the page asks for JavaScript and has no text';
  const hasMount = page.elements.some(
    ({ attributes, textLength }) => /^_*(?:root|app|next|nuxt)$/.test(attributes.id ?? '') && textLength < 30,
  );
  const isBare =
    page.root.textLength < MIN_DECLARED_ARTICLE ||
    (hasMount && length < MIN_ARTICLE) ||
    (isDeclared && !headline && length < MIN_DECLARED_ARTICLE);
  return hasScript(page) && isBare ? 'the page is a script with no text' : undefined;
}

const CHECKS = [
  ['soft_404', missingPage],
  ['unavailable', maintenanceNotice],
  ['paywalled', paywall],
  ['needs_javascript', emptyShell],
  ['needs_consent', consentPage],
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
