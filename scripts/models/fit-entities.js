// usage: node scripts/models/fit-entities.js ANNOTATED.jsonl MODEL-LABELLED.jsonl
// Fits models/entities.bin.gz to {text, entities: [{start, end, type}]} rows. The many model-labelled rows
// (from label-with-spacy.py) teach it names first. The annotated ones then set the conventions.
import { readFileSync, writeFileSync } from 'node:fs';
import * as analysis from '../../dist/libs/news/src/analysis/index.js';
import { readJsonLines } from './json-lines.js';

const FIRST_PASS = { epochs: 4, learningRate: 0.05, dropout: 0.3 };
const SECOND_PASS = { epochs: 6, learningRate: 0.05, dropout: 0.3 };
const TRUST_IN_FIRST_PASS = 0.75;
const LOCAL_TYPES = { P: 'person', L: 'place', O: 'organization' };
const TYPE_OF_CATEGORY = { person: 'person', place: 'place', landmark: 'place' };

/** A line is one text, with names marked as `[Jane Doe|P]`. */
function localExample(line) {
  const entities = [];
  let removed = 0;
  const text = line.replace(/\[([^|\]]+)\|([PLO])\]/g, (marked, name, type, at) => {
    entities.push({ start: at - removed, end: at - removed + name.length, type: LOCAL_TYPES[type] });
    removed += marked.length - name.length;
    return name;
  });
  return { text, entities };
}

const vectors = analysis.bundledWordVectors();
const stretchesOf = (rows) => rows.flatMap(({ text, entities }) => analysis.taggedStretches(text, entities, vectors));
const annotated = readJsonLines(process.argv[2]);
const local = readFileSync(analysis.modelPath('examples/entities.txt'), 'utf8').trim().split('\n').map(localExample);
const start = analysis
  .fitNameTagger(stretchesOf(readJsonLines(process.argv[3])), FIRST_PASS)
  .map((weight) => weight * TRUST_IN_FIRST_PASS);
const fit = (rows) => analysis.fitNameTagger(stretchesOf([...rows, ...local]), { ...SECOND_PASS, start });

const counts = { wanted: 0, found: 0, right: 0 };
for (let fold = 0; fold < analysis.FOLDS; fold++) {
  const model = new analysis.EntityModel('held-out', fit(annotated.filter((_, i) => i % analysis.FOLDS !== fold)));
  for (const { text, entities } of annotated.filter((_, i) => i % analysis.FOLDS === fold)) {
    const wanted = new Set(entities.map(({ start, end, type }) => `${start} ${end} ${type}`));
    const found = model
      .recognize(text)
      .filter(({ category }) => category !== 'event')
      .map(({ start, end, category }) => `${start} ${end} ${TYPE_OF_CATEGORY[category] ?? 'organization'}`);
    counts.wanted += wanted.size;
    counts.found += found.length;
    counts.right += found.filter((span) => wanted.has(span)).length;
  }
}
console.log(`cross-validated F1 ${((2 * counts.right) / (counts.wanted + counts.found)).toFixed(3)}`, counts);

const weights = fit(annotated);
const header = { version: analysis.versionOf('entities', weights) };
writeFileSync(analysis.modelPath(analysis.ENTITIES_FILE), analysis.encodeWeights({ header, weights }));
