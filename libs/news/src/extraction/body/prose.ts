import { type Block, isHeading } from './blocks.js';

const SENTENCE_END = /[.!?…。！？؟।:]["'”’»)\]]{0,3}$/;
const WIDE_SCRIPT = /[\u3040-\u9FFF\uAC00-\uD7AF]/;

export function endsSentence(text: string): boolean {
  return SENTENCE_END.test(text.slice(-4));
}

/** Length in Latin letters: a Chinese, Japanese or Korean character says about twice as much. */
export function readingLength(text: string): number {
  return WIDE_SCRIPT.test(text) ? text.length * 2 : text.length;
}

/** How much a block counts as running prose: its unlinked length, less what any label has. */
export function proseWeight({ text, linkShare, owner }: Block): number {
  if (linkShare > 0.6 || isHeading(owner)) return 0;
  const length = readingLength(text) * (1 - linkShare);
  const isCutShort = /(?:\.\.\.|…)\]?$/.test(text.slice(-4));
  return Math.max(0, length - 15) * (endsSentence(text) && !isCutShort ? 1 : 0.5);
}

/** Letters and digits alone, for comparing texts that differ in case and punctuation. */
export function comparable(text: string): string {
  // The plain pattern is many times quicker than the Unicode one.
  return text.toLowerCase().replace(/[^ -~]/.test(text) ? /[^\p{L}\p{N}]+/gu : /[^a-z0-9]+/g, '');
}
