import { type Evidence, MAX_TEASER } from './evidence.js';

const CONSENT_TITLE =
  /^(?:your |manage (?:your )?|our |about )?(?:privacy|cookies?|consent|gdpr|data)(?: (?:and|&) \w+)?(?: (?:choices?|settings|preferences|consent|notice|options|protection choices))?$|^before you continue|\b(?:value|respect|care about) your privacy|^we use cookies|\buses cookies$/i;
const CONSENT_TEXT =
  /\b(?:we|our partners|this (?:web)?site)\b.{0,70}\b(?:uses?|store|process)\b.{0,40}\b(?:cookies|personal data|device)/i;
const CONSENT_CHOICE = /\b(?:accept|agree|consent|permission)\b/i;
const DOWN_TITLE =
  /^(?:(?:the |this |our )?(?:web)?site (?:is )?|we(?:.re| are) )?(?:currently |temporarily )?(?:(?:down|offline|closed|unavailable) for|under(?:going)?) (?:scheduled )?maintenance\W{0,3}$|^(?:scheduled |site )?maintenance(?: mode)?$|^we(?:.ll| will) be (?:right )?back\b.{0,12}$|^(?:\d{3} )?(?:service |site )?(?:temporarily unavailable|service unavailable|bad gateway)$|^database error$/i;
const DOWN_TEXT =
  /\b(?:we(?:.re| are)|(?:this|our) (?:web)?site is)\b.{0,30}\bmaintenance\b.{0,120}\b(?:back|shortly|soon|later)\b|briefly unavailable for scheduled maintenance|error establishing a database connection/i;

const titlesOf = ({ title, windowTitle }: Evidence) => [title ?? '', ...windowTitle.split(/\s[|–—-]\s/)];

/** A page that stands in for the story until the reader agrees to something. A dialog above the story is none. */
export function consentPage(evidence: Evidence, length: number, isDeclared: boolean): string | undefined {
  if (isDeclared && (evidence.hasDate || length > MAX_TEASER)) return undefined;
  const opening = evidence.body
    .slice(0, 2)
    .map(({ text }) => text.slice(0, 400))
    .join(' ');
  const opensWithIt = !isDeclared && length < 3 * MAX_TEASER && CONSENT_TEXT.test(opening.slice(0, 300));
  // A masthead may show today's date on any page.
  const asks = evidence.hasDate
    ? opensWithIt && CONSENT_CHOICE.test(opening)
    : opensWithIt || titlesOf(evidence).some((title) => CONSENT_TITLE.test(title));
  return asks ? 'the page asks for consent in place of the story' : undefined;
}

export function maintenanceNotice(evidence: Evidence, length: number): string | undefined {
  if (evidence.hasDate || length > MAX_TEASER) return undefined;
  const saysSo =
    titlesOf(evidence).some((title) => DOWN_TITLE.test(title)) ||
    evidence.body.some(({ text }) => DOWN_TEXT.test(text));
  return saysSo ? 'the page says that the site is down for now' : undefined;
}
