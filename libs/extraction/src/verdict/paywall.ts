import type { Block } from '../body/blocks.js';
import { contains, type Element } from '../html/element.js';
import { type Evidence, MAX_NOTICE_PAGE, MAX_TEASER } from './evidence.js';

const PAYWALL_NOTICE =
  /\b(?:subscribe|log ?in|sign in|register|subscription)\b.{0,60}\bto (?:continue|keep|finish) reading|\bto (?:continue reading|read the (?:full|rest)|view this|access this)\b.{0,80}\b(?:subscri|log ?in|sign in)|\b(?:subscribe|log ?in|sign in) to (?:read|unlock|view|access|continue)\b|\b(?:article|story|content) is (?:only |exclusively )?(?:available |reserved |exclusive )?(?:only )?(?:for|to) (?:\w+ ){0,2}(?:subscribers|members)|\breached your\b.{0,30}\b(?:limit|free articles)|\bsubscription (?:is )?required\b/i;
const MAX_NOTICES = 20;

/** Text that a publisher scrambles for non-subscribers. It is recognised only so that it can be left out. */
export function isScrambled({ text }: Block): boolean {
  return /^kAm(?![a-z]{2})|k\^Am/.test(text);
}

export function isPaywallNotice({ text }: Block): boolean {
  return text.length < MAX_NOTICE_PAGE && PAYWALL_NOTICE.test(text);
}

/** Sites keep such notices ready in hidden dialogs and sidebars on every page, paid or not. */
function standsInStory({ owner }: Block, { layout, container, headline }: Evidence): boolean {
  for (let at: Element = owner; !contains(at, container); at = at.parent!) {
    if (layout.hints[at.index] === 'foreign') return false;
  }
  return owner.lastIndex >= (headline ?? container).index;
}

/** A metered site marks every article as not free and still serves it whole, so a mark counts only on a stub. */
export function paywall(evidence: Evidence, length: number): string | undefined {
  if (evidence.hasWithheldText) return 'the text is scrambled or hidden for non-subscribers';
  if (length > MAX_TEASER) return undefined;
  const notices = evidence.layout.blocks.filter(isPaywallNotice).slice(0, MAX_NOTICES);
  if (notices.some((notice) => standsInStory(notice, evidence))) {
    return 'a notice asks for a subscription in place of the text';
  }
  const isStub = evidence.declarations.isMarkedAsPaid && length < MAX_NOTICE_PAGE;
  return isStub ? 'the page is marked as not free, and holds only a teaser' : undefined;
}
