import { comparable } from '../body/prose.js';
import type { Evidence } from './evidence.js';

/** Publishers count captions and headlines too, so a whole text may fall well below their figure. */
const WHOLE_SHARE = 0.6;
const SURE_SHARE = 0.75;
const MIN_MISSING_WORDS = 50;
const TRAILS_OFF = /(?:\.\.\.|…)\]?$/;

const countWords = (text: string) => text.match(/[^\s<>]+(?![^<>]{0,200}>)/g)?.length ?? 0;

/** How many words the page says that its story has, by its word count or its `articleBody`. */
function declaredWords({ declarations }: Pick<Evidence, 'declarations'>): number | undefined {
  const { wordCount, articleBody } = declarations.article ?? {};
  const counted = typeof wordCount === 'object' ? 0 : Number(wordCount) || 0;
  return Math.max(counted, typeof articleBody === 'string' ? countWords(articleBody) : 0) || undefined;
}

/** Whether the text is as long as the page says. Undefined if the page does not say. */
export function isAsLongAsDeclared(evidence: Evidence): boolean | undefined {
  const declared = declaredWords(evidence);
  return declared === undefined
    ? undefined
    : countWords(evidence.body.map(({ text }) => text).join(' ')) >= SURE_SHARE * declared;
}

/** Why a text that passes for an article may not be all of it. */
export function signOfCut(evidence: Evidence, text: string): string | null {
  const declared = declaredWords(evidence) ?? 0;
  const words = declared && countWords(text);
  // A script without spaces has no words to count.
  const hasWords = words > text.length / 20;
  if (hasWords && words < WHOLE_SHARE * declared && declared - words >= MIN_MISSING_WORDS)
    return `the page declares ${declared} words, and its text has ${words}`;
  if (TRAILS_OFF.test(text.slice(-4)) && text.length < 1000 && words <= declared)
    return 'its short text trails off';
  const description = comparable(evidence.declarations.first('og:description', 'description') ?? '');
  const isOnlyDescription =
    text.length < 400 &&
    description.length > comparable(text).length + 20 &&
    description.startsWith(comparable(text));
  return isOnlyDescription ? "the page's description goes on where its text ends" : null;
}
