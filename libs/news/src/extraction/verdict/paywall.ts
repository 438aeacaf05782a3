import type { Block } from '../body/blocks.js';
import { contains, type Element } from '../html/element.js';
import { type Evidence, MAX_NOTICE_PAGE, MAX_TEASER } from './evidence.js';

const PAYWALL_NOTICE = new RegExp(
  [
    /\b(?:subscribe|log ?in|sign in|register|subscription)\b.{0,60}\bto (?:continue|keep|finish) reading/,
    /\bto (?:continue reading|read the (?:full|rest)|(?:read|view|access) this)\b.{0,80}\b(?:subscri|log ?in|sign in)/,
    /\b(?:subscribe|log ?in|sign in)(?: now| today)? to (?:read|unlock|view|access|continue)\b/,
    /\b(?:article|story|content) is (?:only |exclusively )?(?:available |reserved |exclusive )?(?:only )?(?:for|to) (?:\w+ ){0,2}(?:subscribers|members)/,
    /\byou (?:must|need to) (?:be (?:an? )?(?:\w+ )?(?:subscriber|member|logged in)|have an? (?:\w+ )?subscription)\b.{0,40}\bto (?:read|view|access|continue)/,
    /\breached your\b.{0,30}\b(?:limit|free articles)/,
    /\bsubscription (?:is )?required\b/,
    /^(?:for )?(?:subscribers?|members?)[ -]only(?: content| article| story)?\W?$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const WALL_NAME = /paywall|regwall|subscri(?:ber|ption)[-_]?(?:only|required|wall)/i;
const APPEAL = /\b(?:subscri(?:be|bers?|ption)|log ?in|sign in)\b/i;
const MAX_APPEAL = 150;
const WHOLE_SHARE = 0.75;
const WALL_REACH = 3;
const MAX_NOTICES = 20;

/** Text that a publisher scrambles for non-subscribers. It is recognised only so that it can be left out. */
export function isScrambled({ text }: Block): boolean {
  return /^kAm(?![a-z]{2})|k\^Am/.test(text);
}

export function isPaywallNotice({ text }: Block): boolean {
  return text.length < MAX_NOTICE_PAGE && PAYWALL_NOTICE.test(text);
}

/** In a box that is named as a paywall, any short appeal is its notice. */
function isAppealInWall({ text, owner }: Block): boolean {
  if (text.length > MAX_APPEAL || !APPEAL.test(text)) return false;
  let box: Element | null | undefined = owner;
  for (let level = 0; box && level < WALL_REACH; level++, box = box.parent) {
    if (WALL_NAME.test(`${box.attributes.class} ${box.attributes.id}`)) return true;
  }
  return false;
}

/** Sites keep such notices ready in hidden dialogs and sidebars on every page, paid or not. */
function standsInStory({ owner }: Block, { layout, container, headline }: Evidence): boolean {
  for (let at: Element = owner; !contains(at, container); at = at.parent!) {
    if (layout.hints[at.index] === 'foreign') return false;
  }
  return owner.lastIndex >= (headline ?? container).index;
}

/** A short text is whole if it is as long as the page declares. Failing that, it must end well and have no wall below. */
function isWholeBrief({ body, declarations, layout, container }: Evidence, length: number): boolean {
  const { wordCount, articleBody } = declarations.article ?? {};
  const words = body.reduce((sum, { text }) => sum + text.split(' ').length, 0);
  if (!/(?<!\.\.)[.!?]["”’)]?$/.test(body.at(-1)?.text ?? '')) return false;
  if (typeof wordCount !== 'object' && Number(wordCount) > 0) return words >= WHOLE_SHARE * Number(wordCount);
  if (typeof articleBody === 'string' && length < WHOLE_SHARE * articleBody.length) return false;
  const { index, lastIndex } = container.parent ?? container;
  const isEmptyWall = (box: Element) =>
    WALL_NAME.test(`${box.attributes.class} ${box.attributes.id}`) && !contains(box, body.at(-1)!.owner);
  return body.length >= 2 && !layout.page.elements.slice(index, lastIndex + 1).some(isEmptyWall);
}

/** A metered site marks every article as not free and still serves it whole, so a mark counts only on a stub. */
export function paywall(evidence: Evidence, length: number): string | undefined {
  if (evidence.hasWithheldText) return 'the text is scrambled or hidden for non-subscribers';
  const { isMarkedAsPaid } = evidence.declarations;
  if (length > (isMarkedAsPaid ? 2 : 1) * MAX_TEASER) return undefined;
  const notices = evidence.layout.blocks
    .filter((block) => isPaywallNotice(block) || isAppealInWall(block))
    .slice(0, MAX_NOTICES);
  if (notices.some((notice) => standsInStory(notice, evidence))) {
    return 'a notice asks for a subscription in place of the text';
  }
  const isStub = isMarkedAsPaid && length < MAX_NOTICE_PAGE && !isWholeBrief(evidence, length);
  return isStub ? 'the page is marked as not free, and holds only a teaser' : undefined;
}
