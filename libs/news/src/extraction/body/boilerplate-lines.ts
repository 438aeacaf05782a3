import { type Block, isHeading } from './blocks.js';
import { proseWeight } from './prose.js';

const oneOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

/** A whole line that only labels something. */
const LABEL = oneOf(
  '^\\W{0,3}(?:advert(?:isement|ising)?|ad|subscribe|don.t miss|sponsored(?: content| links?)?|publicidade?|pubblicità|anzeige|реклама|share(?: this)?(?: article| story| post)?|tweet|print|e-?mail|comments?|loading|like this|related|read more|continue reading(?: below| the main story)?|see also|watch|video|photos?|image|tags?)\\W{0,3}$',
  '^\\W{0,3}(?:(?:story|article|content) continues|scroll (?:down|to continue)|skip (?:to|ad))\\b.{0,40}$',
);

/** What introduces a link to another story. */
const POINTER = oneOf(
  '^\\W{0,3}(?:related|read|also|more|see (?:also|more|related)|watch|previous(?:ly)?|next|recommended|trending|don.t miss|must read|up next|you (?:may|might) (?:also )?like)(?: [\\w’]+){0,3} ?[:|>»–—]',
  '^\\W{0,3}(?:le[ia]a? (?:também|mais|más|también)|veja também|leggi anche|lire aussi|lesen sie|baca juga|читайте также)',
);

const CREDIT = oneOf(
  '^\\W{0,2}(?:photo(?:graph)?s?|images?|pictures?|illustration|foto|фото|credit|source|via|tags|filed under|posted in)(?: credits?| source| caption)? ?(?::|by\\b|courtesy\\b)',
  '(?:getty images|shutterstock|ap photo[^)]{0,40}|\\/ ?(?:ap|afp|reuters|epa))\\)?$',
);

/** The start of a sentence, where a verb is an order to the reader. */
const ORDER = '(?:^\\W{0,3}|[.!?:,] |\\bplease |\\b(?:be sure|forget) to |\\byou can (?:also )?)';

/** A publisher speaks to the reader, and of itself. A story says that someone else "can sign up". */
const APPEAL = oneOf(
  `${ORDER}(?:sign up|subscribe)\\b.{0,60}\\b(?:newsletters?|inbox|our|podcast)\\b`,
  '\\b(?:sign(?:ing)? up|subscrib(?:e|ing))\\b.{0,40}\\b(?:our|your inbox)\\b',
  '^(?:like|love|enjoy)d? this (?:story|article|post)[?!,]|^(?:please )?share (?:this|it|on)\\b',
  `${ORDER}(?:follow|like|join|find) (?:us|him|her|me|@\\w+)\\b.{0,30}\\b(?:twitter|facebook|instagram|x)\\b`,
  '^\\W{0,2}follow\\b.{0,60}(?:\\bon (?:twitter|facebook|instagram)|@)',
  '\\bdownload our\\b.{0,40}\\bapp\\b',
  '\\b(?:enable javascript|browser does not support|(?:site uses|we use) (?:cookies|akismet))\\b',
  '\\b(?:we|may) (?:earn|receive|get) (?:an? )?(?:small |affiliate )?(?:commission|share of (?:the )?sales)\\b',
);

/** These are appeals only if the line has a link to follow. */
const LINKED_APPEAL = oneOf(
  `${ORDER}(?:sign up|subscribe)\\b.{0,60}\\b(?:channel|alerts|here|today|now)\\b`,
  '^\\W{0,2}(?:click|tap) here\\b',
  `${ORDER}download the\\b.{0,40}\\bapp\\b`,
);

const COPYRIGHT =
  /\ball rights reserved\b|^\W{0,2}(?:copyright\W{1,4}(?:c\W+)?\d|©)|may not be published, broadcast|\bprohibited without\b.{0,30}\b(?:consent|permission)\W?$/i;

/** An agency's copyright line stays: it is often the only sign that a story is not the outlet's own. */
const AGENCY = /associated press|\b(?:reuters|afp|cnn|npr|bloomberg|content agency|news service)\b/i;

/** Who wrote it and how to reach them; these count only at an article's end. */
const SIGN_OFF = oneOf(
  '^\\W{0,2}(?:writing|editing|written|edited) by\\b',
  '\\b(?:can|may) be (?:reached|contacted) (?:at|by|via|on)\\b.{0,80}(?:@|protected\\])',
  '^\\W{0,2}(?:write to|contact|e-?mail|reach)\\b.{0,80}(?:@|protected\\])',
  '^\\S{1,60}@\\S{1,60}$',
  '\\b(?:us|your?)\\b.{0,80}\\bin the comments?\\b',
  '^\\W{0,2}(?:get in touch|(?:do you )?(?:have|got) an? (?:news |story )?(?:tip|story|correction))\\b',
  '^\\W{0,2}for more (?:stories|news)\\b',
);

/** A heading after which an article's container holds only other things. */
const CLOSING_HEADING = oneOf(
  '^\\W{0,3}(?:related|recommended|popular|trending|latest|similar|more|other|top)(?: [\\w’]+){0,2} (?:stories|articles?|posts?|news|content|coverage|links|reading|videos?)\\W{0,3}$',
  '^\\W{0,3}(?:related|read (?:more|next|also)|see also|more (?:from|on|in|like) .{1,40}|you (?:may|might) (?:also )?(?:like|enjoy|be interested.{0,5})|about the authors?|share this.{0,10})\\W{0,3}$',
);

const COMMENTS_HEADING = oneOf(
  '^(?:\\d+ |top (?:rated )?|reader |all )?(?:comments|comentários|comentarios|commenti|kommentare|комментарии)[\\s\\d():]*$',
  '^(?:\\d+|one|no) (?:comments?|responses?|repl(?:y|ies)|thoughts?)(?: (?:to|on) [“"].*)?$',
  '^(?:leave a (?:reply|comment)|post a comment|join the (?:discussion|conversation))\\W{0,3}(?:cancel reply)?$',
);

const MAX_BOILERPLATE_LENGTH = 320;

const MAX_LEAD_IN = 70;
const MIN_HEADLINE = 20;

/** A label and then another story's linked headline, in any language. */
function isPointer({ text, leadIn, linkShare, owner }: Block): boolean {
  if (POINTER.test(text) && (linkShare > 0.3 || text.length < 30)) return true;
  if (!leadIn || leadIn.text.length > MAX_LEAD_IN || owner.tag === 'li' || owner.tag === 'tr') return false;
  const linked = text.slice(leadIn.text.length).trim();
  const isLabel = /[:|>»►→]$/.test(leadIn.text) || (leadIn.isBold && /^\p{Lu}/u.test(linked));
  return isLabel && linked.length >= MIN_HEADLINE && linked.includes(' ') && !/^["“]/.test(linked);
}

/** Data or a plug-in's short code, which the page shows by mistake. */
export const isCode = (text: string): boolean =>
  /^(?:[[{]+\s?"[\w@$-]{1,40}"\s?:|\[\w{2,30} \w{1,30}=.*\]$)/.test(text);

export function isBoilerplateLine(block: Block): boolean {
  const { text, linkShare, owner } = block;
  if (isCode(text) && owner.tag !== 'pre') return true;
  if (text.length > MAX_BOILERPLATE_LENGTH) return false;
  const isAppeal = !/["“”]/.test(text) && (APPEAL.test(text) || (linkShare > 0 && LINKED_APPEAL.test(text)));
  return (
    LABEL.test(text) ||
    isPointer(block) ||
    CREDIT.test(text) ||
    (COPYRIGHT.test(text) && !AGENCY.test(text)) ||
    isAppeal
  );
}

export function isSignOff(text: string): boolean {
  return text.length <= MAX_BOILERPLATE_LENGTH && SIGN_OFF.test(text);
}

function isCommentsHeading({ text, owner, linkShare }: Block): boolean {
  return isHeading(owner) && linkShare < 0.5 && text.length < 200 && COMMENTS_HEADING.test(text);
}

export function isClosingHeading(block: Block): boolean {
  return (block.text.length < 60 && CLOSING_HEADING.test(block.text)) || isCommentsHeading(block);
}

const MIN_ARTICLE_WEIGHT = 150;

/** Where readers' comments begin: at their heading, if some prose comes before it. Else the number of blocks. */
export function startOfComments(blocks: Block[], from = 0): number {
  let weight = 0;
  for (let at = from; at < blocks.length; at++) {
    if (weight > MIN_ARTICLE_WEIGHT && isCommentsHeading(blocks[at]!)) return at;
    weight += proseWeight(blocks[at]!);
  }
  return blocks.length;
}
