// The terms that set some stories apart, by the log-likelihood ratio of Dunning (1993) over the stories that have each.
import type { DistinctiveTerm } from '@sluice/contracts';
import { shareOf } from '@sluice/news/analysis';
import type { Opening } from './trend-store.js';

type Term = Pick<DistinctiveTerm, 'term' | 'kind'>;
/** A story's terms, each once, by a key. */
export type Terms = Map<string, Term>;

const MAX_OF_A_KIND = 12;
const MIN_STORIES = 3;
const MIN_RATIO = 2;
/** Chance gives a term a higher ratio once in a thousand times. */
const MIN_LOG_LIKELIHOOD = 10.83;
/** A word with a capital is a name, or else opens a sentence. */
const WORD = /(?<![\p{L}'’])\p{Ll}{3,}(?![\p{L}'’])/gu;

export function termsOf({ text, names }: Opening): Terms {
  const terms: Terms = new Map();
  for (const term of new Set(text.match(WORD))) terms.set(term, { term, kind: 'word' });
  for (const [key, term, category] of names)
    terms.set(` ${key}`, { term, kind: category === 'place' ? 'place' : 'name' });
  return terms;
}

function storiesWithEach(stories: Terms[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const terms of stories) for (const key of terms.keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Of `hits` in `total` tries, at the rate that fits them best. */
function logLikelihood(hits: number, total: number): number {
  const of = (count: number) => (count > 0 ? count * Math.log(count / total) : 0);
  return of(hits) + of(total - hits);
}

/** A search's own words, with any ending, set its matches apart by definition. */
function isSearchedFor(query: string): (term: string) => boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const stems = wordsOf(query).map((word) =>
    word.length > 4 ? word.replace(/(?:ing|ed|ies|e?s|[ey])$/, '') : word,
  );
  const isForm = (word: string) =>
    stems.some((stem) => word.startsWith(stem) && word.length <= stem.length + (stem.length > 2 ? 4 : 0));
  return (term) => wordsOf(term).every(isForm);
}

export function distinctiveTerms(query: string, matching: Terms[], others: Terms[]): DistinctiveTerm[] {
  const elsewhere = storiesWithEach(others);
  const isOwnWord = isSearchedFor(query);
  const ranked = [...storiesWithEach(matching)]
    .map(([key, hits]) => ({ key, hits, otherHits: elsewhere.get(key) ?? 0 }))
    .filter(
      ({ hits, otherHits }) =>
        hits >= MIN_STORIES && hits * others.length >= MIN_RATIO * otherHits * matching.length,
    )
    .map(({ key, hits, otherHits }) => {
      const apart = logLikelihood(hits, matching.length) + logLikelihood(otherHits, others.length);
      const together = logLikelihood(hits + otherHits, matching.length + others.length);
      return { key, hits, otherHits, score: 2 * (apart - together) };
    })
    .filter(({ score }) => score >= MIN_LOG_LIKELIHOOD)
    .sort((a, b) => b.score - a.score || (a.key < b.key ? -1 : 1))
    .map(({ key, hits, otherHits }) => ({
      ...matching.find((terms) => terms.has(key))!.get(key)!,
      share: shareOf(hits, matching.length)!,
      otherShare: shareOf(otherHits, others.length)!,
    }))
    .filter(({ term }) => !isOwnWord(term));
  return ['word', 'name', 'place'].flatMap((kind) =>
    ranked.filter((term) => term.kind === kind).slice(0, MAX_OF_A_KIND),
  );
}
