import type { WordVectors } from '../numerics/word-vectors.js';
import { stretchesOf } from './name-features.js';
import { bestTags, mayClose, mayOpen, NAME_TYPES, type NameType, OUTSIDE, typeOf } from './name-tags.js';
import type { Token } from './tokens.js';

export interface NameSpan {
  start: number;
  end: number;
  type: NameType;
}

/** Finds people, places and organisations with a conditional random field. */
export function tagNames(tokens: Token[], weights: Float32Array, vectors: WordVectors): NameSpan[] {
  const spans: NameSpan[] = [];
  for (const { first, features } of stretchesOf(tokens, vectors)) {
    let start = 0;
    bestTags(weights, features).forEach((tag, offset) => {
      if (tag === OUTSIDE) return;
      const token = tokens[first + offset]!;
      if (mayOpen(tag)) start = token.start;
      if (mayClose(tag)) spans.push({ start, end: token.end, type: NAME_TYPES[typeOf(tag)]! });
    });
  }
  return spans;
}
