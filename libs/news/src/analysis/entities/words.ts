import type { WordVectors } from '../numerics/word-vectors.js';
import { foldWord, isCapitalised } from './tokens.js';

/** What a word is, apart from where it stands. */
export interface Word {
  folded: string;
  /** Its pattern of capitals, small letters and digits: "McCoy" is "XxXxx". */
  shape: string;
  capitalised: boolean;
  rank: number | undefined;
  clusters: number[];
}

/** Stands for what lies beyond the end of a line. */
export const EDGE: Word = {
  folded: '',
  shape: '',
  capitalised: false,
  rank: undefined,
  clusters: [-1, -1, -1],
};

const MAX_REMEMBERED_WORDS = 50_000;
/** A longer string may be a view of its article, and would keep all of that in memory. */
const MAX_REMEMBERED_LENGTH = 12;
const remembered = new Map<string, Word>();

export function describeWord(text: string, vectors: WordVectors): Word {
  const known = remembered.get(text);
  if (known) return known;
  const folded = foldWord(text);
  const rank = vectors.rankOf(folded);
  const shape = text
    .replace(/\p{Lu}/gu, 'X')
    .replace(/\p{Ll}/gu, 'x')
    .replace(/\d/g, 'd')
    .replace(/(.)\1{2,}/g, '$1$1');
  const clusters =
    rank === undefined ? EDGE.clusters : [0, 1, 2].map((level) => vectors.clusterOf(rank, level));
  const word = { folded, shape, capitalised: isCapitalised(text), rank, clusters };
  if (remembered.size === MAX_REMEMBERED_WORDS) remembered.clear();
  if (text.length <= MAX_REMEMBERED_LENGTH) remembered.set(text, word);
  return word;
}
