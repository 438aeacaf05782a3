const oneOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

/** A whole line that only labels something. */
const LABEL = oneOf(
  '^\\W{0,3}(?:advertisement|advertising|ad|sponsored(?: content| links?)?|publicidade?|pubblicità|anzeige|реклама|share(?: this)?(?: article| story| post)?|tweet|print|e-?mail|comments?|loading|like this|related|read more|continue reading(?: below| the main story)?|see also|watch|video|photos?|image|tags?)\\W{0,3}$',
  '^\\W{0,3}(?:(?:story|article|content) continues|scroll (?:down|to continue)|skip (?:to|ad))\\b.{0,40}$',
);

/** A line that points the reader at another story. */
const POINTER = oneOf(
  '^\\W{0,3}(?:related|read|also|more|see|watch|previous(?:ly)?|next|recommended|trending|don.t miss|must read|up next|you (?:may|might) (?:also )?like)(?: [\\w’]+){0,3} ?[:|>»–—]',
  '^\\W{0,3}(?:le[ia]a? (?:também|mais|más|también)|veja também|leggi anche|lire aussi|lesen sie|baca juga|читайте также)',
);

const CREDIT = oneOf(
  '^\\W{0,2}(?:photo(?:graph)?s?|images?|pictures?|illustration|foto|фото|credit|source|via|tags|filed under|posted in)(?: credits?| source| caption)? ?(?::|by\\b|courtesy\\b)',
  '(?:getty images|shutterstock|ap photo[^)]{0,40}|\\/ ?(?:ap|afp|reuters|epa))\\)?$',
);

/** What a publisher asks of, or tells, the reader of any article. */
const APPEAL = oneOf(
  '\\b(?:sign up|subscribe)\\b.{0,60}\\b(?:newsletters?|inbox|channel|alerts|podcast|here|today|now)\\b',
  '^\\W{0,2}(?:click|tap) here\\b',
  '\\b(?:follow|like|join|find) (?:us|him|her|me|@\\w+)\\b.{0,30}\\b(?:twitter|facebook|instagram|x)\\b',
  '^\\W{0,2}follow\\b.{0,60}(?:twitter|facebook|instagram|@)',
  '\\bdownload (?:our|the)\\b.{0,40}\\bapp\\b',
  '\\ball rights reserved\\b|^\\W{0,2}(?:copyright|©)|may not be published, broadcast',
  '\\b(?:enable javascript|browser does not support|this site uses (?:cookies|akismet))\\b',
  '\\b(?:we|may) (?:earn|receive|get) (?:an? )?(?:small |affiliate )?(?:commission|share)\\b',
);

/** Who wrote it and how to reach them; these count only at an article's end. */
const SIGN_OFF = oneOf(
  '^\\W{0,2}(?:additional )?(?:reporting|writing|editing|written|edited) by\\b',
  '\\b(?:can|may) be (?:reached|contacted) (?:at|by|via|on)\\b',
  '^\\W{0,2}(?:write to|contact|e-?mail|reach)\\b.{0,80}@',
  '^\\S{1,60}@\\S{1,60}$',
  '\\bin the comments?\\b',
);

const MAX_BOILERPLATE_LENGTH = 320;

export function isBoilerplate(text: string, linkShare: number): boolean {
  if (text.length > MAX_BOILERPLATE_LENGTH) return false;
  const isQuotation = /^["“]/.test(text);
  return (
    LABEL.test(text) ||
    (POINTER.test(text) && (linkShare > 0.3 || text.length < 30)) ||
    CREDIT.test(text) ||
    (!isQuotation && APPEAL.test(text))
  );
}

export function isSignOff(text: string): boolean {
  return text.length <= MAX_BOILERPLATE_LENGTH && SIGN_OFF.test(text);
}
