import type { Block } from '../body/blocks.js';
import { isHidden, isNamed, storyAround } from '../body/hints.js';
import { contains, type Element, nearest, type Page, says, tagSet } from '../html/element.js';
import { isAsLongAsDeclared } from './cut-short.js';
import { type Evidence, MAX_NOTICE_PAGE, MAX_TEASER } from './evidence.js';

const PAYWALL_NOTICE = new RegExp(
  [
    /\b(?:subscribe|log ?in|sign (?:in|up)|register|subscription|upgrade|member)\b.{0,60}\bto (?:(?:continue|keep|finish) reading|(?:read|unlock) (?:the )?(?:rest|full|whole))/,
    /^(?:continue|keep) reading with\b.{0,40}\b(?:trial|subscription|membership)/,
    /\bto (?:continue reading|read the (?:full|rest)|(?:read|view|access) this)\b.{0,80}\b(?:subscri|log ?in|sign in)/,
    /\b(?:subscribe|log ?in|sign in)(?: now| today)? to (?:read|unlock|view|access|continue)\b/,
    /\b(?:article|story|content|post|piece|rest|remainder)\b.{0,25} is (?:only |exclusively )?(?:available |reserved |exclusive |open )?(?:only )?(?:for|to) (?:[\w-]+ ){0,3}(?:subscribers|members|supporters|patrons)/,
    /\byou (?:must|need to) (?:be (?:an? )?(?:\w+ )?(?:subscriber|member|logged in)|have an? (?:\w+ )?subscription)\b.{0,40}\bto (?:read|view|access|continue)/,
    /\breached your\b.{0,30}\b(?:limit|free articles)/,
    /\bsubscription (?:is )?required\b/,
    /^(?:for )?(?:subscribers?|members?)[ -]only(?: content| article| story)?\W?$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const WALL_NAME =
  /paywall|regwall|content[-_]?gate|upgrade[-_]cta|subscri(?:ber|ption)[-_]?(?:only|required|wall)/i;
const APPEAL = /\b(?:subscri(?:be|bers?|ption)|log ?in|sign in)\b/i;
const MAX_APPEAL = 150;
const SIGN_IN = /\b(?:log|sign)[ _-]?in\b/i;
/** A count of free stories stands beside a whole one, and comments have a sign-in of their own. */
const ABOUT_OTHER_THINGS = /comment|discussion|\b(?:articles?|stories|story) (?:left|remaining)/i;
const WALL_BLOCKS = 6;
const APART_TAGS = tagSet('dialog nav footer');
const WALL_REACH = 3;
const MAX_NOTICES = 20;

/** Text that a publisher scrambles for non-subscribers. It is recognised only so that it can be left out. */
export function isScrambled({ text }: Block): boolean {
  return /^kAm(?![a-z]{2})|k\^Am/.test(text);
}

export function isPaywallNotice({ text }: Block): boolean {
  return text.length < MAX_NOTICE_PAGE && PAYWALL_NOTICE.test(text);
}

const isNamedWall = ({ attributes }: Element) =>
  WALL_NAME.test(`${attributes.class} ${attributes.id} ${attributes['data-testid']}`);

/** A link's address is in English on most sites, whatever their language. */
function offersSignIn({ text, owner }: Block, { elements }: Page): boolean {
  if (text.length > MAX_APPEAL) return false;
  return (
    SIGN_IN.test(text) ||
    elements
      .slice(owner.index, Math.min(owner.lastIndex + 1, owner.index + 10))
      .some(({ attributes }) => says(attributes.href, SIGN_IN))
  );
}

/** In a box that is named as a paywall, any short appeal is its notice. */
function isAppealInWall({ text, owner }: Block): boolean {
  if (text.length > MAX_APPEAL || !APPEAL.test(text)) return false;
  let box: Element | null | undefined = owner;
  for (let level = 0; box && level < WALL_REACH; level++, box = box.parent) {
    if (isNamedWall(box)) return true;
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
function isWholeBrief(evidence: Evidence): boolean {
  const { body, layout, container } = evidence;
  if (!/(?<!\.\.)[.!?]["”’)]?$/.test(body.at(-1)?.text ?? '')) return false;
  const { index, lastIndex } = container.parent ?? container;
  const isEmptyWall = (box: Element) => isNamedWall(box) && !contains(box, body.at(-1)!.owner);
  return (
    isAsLongAsDeclared(evidence) ??
    (body.length >= 2 && !layout.page.elements.slice(index, lastIndex + 1).some(isEmptyWall))
  );
}

/** Sites keep walls ready in these on every page. */
const isOutOfSight = (box: Element) =>
  isHidden(box) ||
  APART_TAGS.has(box.tag) ||
  isNamed(box, /modal|pop|dialog|overlay/i, / (?:modal|pop ?up|dialog|overlay) /);

/** The blocks that the reader meets where the text ends, still near the story. */
function blocksAtEnd({ layout, body, container, headline }: Evidence): Block[] {
  const story = (headline && storyAround(headline)) ?? container;
  const last = layout.blocks.indexOf(body.at(-1)!);
  return layout.blocks
    .slice(Math.max(0, last - 1), last + 1 + WALL_BLOCKS)
    .filter(({ owner }) => contains(story.parent ?? story, owner) || contains(container, owner))
    .filter(({ owner }) => !nearest(owner, (box) => !contains(box, body[0]!.owner) && isOutOfSight(box)));
}

/**
 * A preview may be of any length, and what gives it away is a wall where it ends. That is a notice, or a
 * box that is named as a wall and offers to sign in. On a page that is marked as paid, either will do. A wall that is hidden awaits some other reader.
 */
function endsAtWall(evidence: Evidence): boolean {
  const near = blocksAtEnd(evidence);
  const others = near.findIndex(
    (block) => ABOUT_OTHER_THINGS.test(block.text) && block.text.length < MAX_APPEAL,
  );
  const blocks = others < 0 ? near : near.slice(0, others);
  const isInWall = ({ owner }: Block) =>
    nearest(owner, (box) => isNamedWall(box) && !contains(box, evidence.body[0]!.owner), WALL_REACH + 1);
  const hasNotice = blocks.some(isPaywallNotice);
  const signs = [blocks.some(isInWall), blocks.some((block) => offersSignIn(block, evidence.layout.page))];
  if (!hasNotice && !signs.includes(true)) return false;
  const isWhole = isAsLongAsDeclared(evidence);
  if (isWhole) return false;
  return hasNotice || !signs.includes(false) || evidence.declarations.isMarkedAsPaid || isWhole === false;
}

/** A metered site marks every article as not free and still serves it whole, so a mark counts only on a stub. */
export function paywall(evidence: Evidence, length: number): string | undefined {
  if (evidence.hasWithheldText) return 'the text is scrambled or hidden for non-subscribers';
  const { isMarkedAsPaid } = evidence.declarations;
  if (length > 0 && endsAtWall(evidence)) return 'the text ends at a wall for subscribers';
  if (length > (isMarkedAsPaid ? 2 : 1) * MAX_TEASER) return undefined;
  const notices = evidence.layout.blocks
    .filter((block) => isPaywallNotice(block) || isAppealInWall(block))
    .slice(0, MAX_NOTICES);
  if (notices.some((notice) => standsInStory(notice, evidence))) {
    return 'a notice asks for a subscription in place of the text';
  }
  const isStub = isMarkedAsPaid && length < MAX_NOTICE_PAGE && !isWholeBrief(evidence);
  return isStub ? 'the page is marked as not free, and holds only a teaser' : undefined;
}
