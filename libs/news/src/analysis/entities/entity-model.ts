import { readFileSync } from 'node:fs';
import { decodeWeights, modelPath } from '../numerics/weights-file.js';
import { bundledWordVectors } from '../numerics/word-vectors.js';
import type { Entity, EntityRecognizer, Gazetteer } from '../steps.js';
import { Categorizer } from './categories.js';
import { findEvents } from './events.js';
import { tagNames } from './name-tagger.js';
import { tokenize } from './tokens.js';

export const ENTITIES_FILE = 'entities.bin.gz';

/** A tagger for people, places and organisations, with head words and a gazetteer on top. */
export class EntityModel implements EntityRecognizer {
  private readonly vectors = bundledWordVectors();
  private readonly categorizer = new Categorizer(this.vectors);

  constructor(
    readonly version: string,
    private readonly weights: Float32Array,
  ) {}

  static bundled(): EntityModel {
    const { header, weights } = decodeWeights<{ version: string }>(readFileSync(modelPath(ENTITIES_FILE)));
    return new EntityModel(header.version, weights);
  }

  recognize(text: string, gazetteer?: Gazetteer): Entity[] {
    const tokens = tokenize(text);
    const tagged = tagNames(tokens, this.weights, this.vectors).map(({ start, end, type }) => {
      const name = text.slice(start, end);
      return { text: name, category: this.categorizer.categoryOf(name, type), start, end };
    });
    const surnames = new Set(
      tagged.filter(({ category, text }) => category === 'person' && text.includes(' ')).map(lastWord),
    );
    const names = tagged.map((name): Entity =>
      surnames.has(name.text) && !isAfterPreposition(text, name) ? { ...name, category: 'person' } : name,
    );

    const people = new Set(names.filter(({ category }) => category === 'person').map(({ start }) => start));
    const nameStarts = new Set(names.map(({ start }) => start));
    const sentenceStarts = new Set(tokens.filter((token) => token.opensSentence).map(({ start }) => start));
    // One word of a gazetteer is often also a surname ("Scott") or an ordinary word ("Restart").
    const listed = (gazetteer?.find(text) ?? []).filter(
      ({ text, start }) =>
        /[\s'’]/.test(text) ||
        ((nameStarts.has(start) || !sentenceStarts.has(start)) && !(people.has(start) && surnames.has(text))),
    );
    const events = findEvents(text, tokens).filter((event) => !surnames.has(lastWord(event)));
    return withoutOverlaps([...listed, ...events, ...names], text.length);
  }
}

const lastWord = ({ text }: Entity) => text.slice(text.lastIndexOf(' ') + 1);
const isAfterPreposition = (text: string, { start }: Entity) =>
  /\b(?:in|at|near) $/.test(text.slice(Math.max(0, start - 6), start));

/** Of two that overlap the longer stays, and of two as long, the one given first. */
function withoutOverlaps(candidates: Entity[], textLength: number): Entity[] {
  const taken = new Uint8Array(textLength);
  return candidates
    .sort((a, b) => b.text.length - a.text.length)
    .filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end))
    .sort((a, b) => a.start - b.start);
}
