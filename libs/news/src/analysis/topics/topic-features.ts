import { hashPair, hashText } from '../numerics/hash.js';
import { DIMENSIONS, type WordVectors } from '../numerics/word-vectors.js';
import type { ArticleText } from '../steps.js';

export interface SparseVector {
  indexes: Uint32Array;
  values: Float32Array;
}

const BIAS = DIMENSIONS;
const FIRST_BUCKET = BIAS + 1;
const BUCKETS = 2 ** 16;
export const TOPIC_FEATURE_COUNT = FIRST_BUCKET + BUCKETS;

/** News says what it is about early, so the rest of a long article is not read. */
const MAX_CHARACTERS = 6000;
const TITLE_WEIGHT = 2;
/** A word this far into the text counts half as much as the first. */
const HALF_WEIGHT_WORDS = 120;
const UNKNOWN_WORD_WEIGHT = 0.5;
/** Each group of features is scaled to this length, so a headline weighs as much as a long story. */
const SHARE = { meaning: 1.1, stems: 1, clusters: 0.6, pairs: 0.4, bias: 0.2 };

class Bag extends Map<number, number> {
  add(hash: number, weight: number): void {
    const index = FIRST_BUCKET + (hash % BUCKETS);
    this.set(index, (this.get(index) ?? 0) + weight * weight);
  }
}

/** Stands in for inverse document frequency, and needs no corpus: 0 for "the", near 1 for "zoning". */
const rarity = (rank: number) => rank / (rank + 400);

function stemOf(word: string): string {
  if (word.length < 4) return word;
  const singular = word.replace(/ies$/, 'y').replace(/([^su])s$/, '$1');
  return singular.length < 5 ? singular : singular.replace(/(?:ing|ed|e)$/, '');
}

function wordsOf(text: string): string[] {
  const plain = text.slice(0, MAX_CHARACTERS).normalize('NFKD').replace(/\p{M}/gu, '');
  return plain.match(/\p{L}{2}[\p{L}\d]*|\b\d{1,3}[-–]\d{1,3}\b/gu) ?? [];
}

/** The article's mean word vector, and hashed bags of its stems, word clusters and word pairs. */
export function topicFeatures({ title, text }: ArticleText, vectors: WordVectors): SparseVector {
  const meaning = new Float32Array(DIMENSIONS);
  const bags = { stems: new Bag(), clusters: new Bag(), pairs: new Bag() };

  const read = (words: string[], weightAt: (position: number) => number) => {
    let previous = { hash: 0, weight: 0 };
    words.forEach((original, position) => {
      const word = /^\d/.test(original) ? 'score' : original.toLowerCase();
      const rank = vectors.rankOf(word);
      const weight = weightAt(position) * (rank === undefined ? UNKNOWN_WORD_WEIGHT : rarity(rank));
      const hash = hashText(stemOf(word));
      bags.stems.add(hash, weight);
      if (position > 0) bags.pairs.add(hashPair(previous.hash, hash), Math.sqrt(weight * previous.weight));
      previous = { hash, weight };
      if (rank === undefined) return;
      vectors.addTo(meaning, rank, weight);
      for (const level of [1, 2]) bags.clusters.add(hashPair(level, vectors.clusterOf(rank, level)), weight);
    });
  };
  read(wordsOf(title), () => TITLE_WEIGHT);
  read(wordsOf(text), (position) => HALF_WEIGHT_WORDS / (HALF_WEIGHT_WORDS + position));

  const features = new Map([[BIAS, SHARE.bias]]);
  const length = Math.hypot(...meaning) || 1;
  meaning.forEach((value, i) => features.set(i, (SHARE.meaning * value) / length));
  for (const name of ['stems', 'clusters', 'pairs'] as const) {
    let total = 0;
    for (const square of bags[name].values()) total += square;
    for (const [index, square] of bags[name]) {
      features.set(index, (features.get(index) ?? 0) + SHARE[name] * Math.sqrt(square / (total || 1)));
    }
  }
  return { indexes: Uint32Array.from(features.keys()), values: Float32Array.from(features.values()) };
}
