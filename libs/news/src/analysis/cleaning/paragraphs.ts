import { createHash } from 'node:crypto';

export interface Paragraph {
  /** The same for paragraphs that differ only in letter case, spacing or punctuation. A signed 64-bit number. */
  hash: string;
  length: number;
}

const hasWords = (line: string) => /[\p{L}\d]/u.test(line);

function hashOf(paragraph: string): string {
  const words = paragraph.toLowerCase().replace(/[^\p{L}\d]+/gu, ' ');
  return createHash('sha1').update(words.trim()).digest().readBigInt64BE().toString();
}

/** The distinct paragraphs of a text. Each line is one. */
export function paragraphsOf(text: string): Paragraph[] {
  const lines = text.split('\n').filter(hasWords);
  const lengths = new Map(lines.map((line) => [hashOf(line), line.length]));
  return [...lengths].map(([hash, length]) => ({ hash, length }));
}

/** A text that is nothing but boilerplate is kept whole: an empty article helps nobody. */
export function withoutParagraphs(text: string, hashes: ReadonlySet<string>): string {
  if (hashes.size === 0) return text;
  const kept = text.split('\n').filter((line) => !hasWords(line) || !hashes.has(hashOf(line)));
  if (!kept.some(hasWords)) return text;
  return kept
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
