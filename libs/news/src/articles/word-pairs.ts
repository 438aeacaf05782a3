// The search index holds an article's words but not their order. A Bloom filter of its pairs of words, about a byte
// for each, tells that a phrase is absent without unpacking the article. Stored filters depend on all of this.
import { hashPair, hashText } from '@sluice/news/analysis';

/** Stop words leave gaps, as in "state of the union". */
const MAX_DISTANCE = 3;
const BITS_SET_A_PAIR = 3;
const [MIN_BYTES, MAX_BYTES] = [16, 4000];
/** As many as `articles_with_phrase` reads. */
const MAX_PROBES = 12;

const LEXEME = `'(?:[^']|'')*'`;
const WORD_OR_PHRASE = new RegExp(`^${LEXEME}(?: <(?:-|\\d+)> ${LEXEME})*$`);

type Pair = [first: number, distance: number, second: number];

const probeOf = ([first, distance, second]: Pair, turn: number) =>
  hashPair(hashPair(first, second), distance * BITS_SET_A_PAIR + turn) >>> 1;

/** The filter of a `tsvector`, given as PostgreSQL prints it. */
export function pairFilter(words: string): Buffer {
  const wordsAt = new Map<number, number[]>();
  for (const [, lexeme, positions] of words.matchAll(new RegExp(`(${LEXEME}):([\\d,]+)`, 'g'))) {
    const hash = hashText(lexeme!);
    for (const position of positions!.split(',').map(Number))
      if (!wordsAt.get(position)?.push(hash)) wordsAt.set(position, [hash]);
  }
  const pairs: Pair[] = [];
  for (const [position, firsts] of wordsAt) {
    for (let distance = 1; distance <= MAX_DISTANCE; distance++) {
      for (const second of wordsAt.get(position + distance) ?? [])
        for (const first of firsts) pairs.push([first, distance, second]);
    }
  }
  const filter = Buffer.alloc(Math.min(Math.max(pairs.length, MIN_BYTES), MAX_BYTES));
  for (const pair of pairs) {
    for (let turn = 0; turn < BITS_SET_A_PAIR; turn++) {
      const bit = probeOf(pair, turn) % (8 * filter.length);
      filter[bit >> 3]! |= 1 << (bit & 7);
    }
  }
  return filter;
}

/** Splits a `tsquery` at an operator that stands outside all brackets and quotes. */
function splitAt(operator: '|' | '&', query: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of query.matchAll(new RegExp(`${LEXEME}|[()|&]`, 'g'))) {
    depth += Number(token === '(') - Number(token === ')');
    if (token !== operator || depth > 0) continue;
    parts.push(query.slice(start, index).trim());
    start = index + 1;
  }
  return [...parts, query.slice(start).trim()];
}

function wordsOf(phrase: string) {
  return [...phrase.matchAll(new RegExp(`(?:<(-|\\d+)> )?(${LEXEME})`, 'g'))].map(([, gap, lexeme]) => ({
    lexeme: lexeme!,
    distance: gap === '-' ? 1 : Number(gap ?? 0),
  }));
}

/** One of a search's alternatives, as `articles_with_phrase` takes it. */
export interface Alternative {
  allWords: string;
  probes: number[];
  query: string;
}

/** The alternatives of a `tsquery`, given as PostgreSQL prints it. One with no phrase has no probes. */
export function alternativesOf(search: string): Alternative[] {
  return splitAt('|', search).map((query) => {
    const required = splitAt('&', query)
      .filter((term) => WORD_OR_PHRASE.test(term))
      .map(wordsOf);
    const pairs = required.flatMap((words) =>
      words.flatMap(({ lexeme, distance }, index): Pair[] =>
        distance >= 1 && distance <= MAX_DISTANCE
          ? [[hashText(words[index - 1]!.lexeme), distance, hashText(lexeme)]]
          : [],
      ),
    );
    const probes = Array.from({ length: BITS_SET_A_PAIR }, (_, turn) =>
      pairs.map((pair) => probeOf(pair, turn)),
    );
    const allWords = required.flat().map(({ lexeme }) => lexeme);
    return {
      allWords: pairs.length > 0 ? allWords.join(' & ') : query,
      probes: probes.flat().slice(0, MAX_PROBES),
      query,
    };
  });
}
