// usage: node scripts/models/fit-topics.js WIKINEWS.jsonl
// Fits models/topics.bin.gz to {title, text, label} rows and to the local-style examples in models/examples.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { TOPIC_LABELS, topicLabelOf } from '../../dist/libs/contracts/src/index.js';
import * as analysis from '../../dist/libs/news/src/analysis/index.js';
import { readJsonLines } from './json-lines.js';

// World news is plentiful but unlike local news, so each local example counts for much more.
const STRENGTH = { world: 1.2, local: 10, term: 2 };
// Held-out scores alone would choose about 0.8, but those rows are easier than a newsroom's real mix.
const MIN_TEMPERATURE = 1;

/** A file for each label, and a line for each example: `title`, `title | lead` or ` | lead`. */
function examplesIn(folder) {
  const root = analysis.modelPath(path.join('examples', folder));
  return readdirSync(root).flatMap((file) => {
    const label = topicLabelOf(path.parse(file).name);
    const lines = readFileSync(path.join(root, file), 'utf8').trimEnd().split('\n');
    return lines.map((line) => line.split(' | ')).map(([title, text = '']) => ({ title, text, label }));
  });
}

const weighted = (rows, strength) => rows.map((row) => analysis.topicExample(row, strength));
const world = weighted(readJsonLines(process.argv[2]), STRENGTH.world);
const local = weighted(examplesIn('topics'), STRENGTH.local);
const examples = [...world, ...local, ...weighted(examplesIn('topic-terms'), STRENGTH.term)];

const zero = new Float32Array(analysis.TOPIC_FEATURE_COUNT * TOPIC_LABELS.length);
const heldOut = analysis.crossValidate(examples, zero).slice(0, world.length + local.length);
for (const [name, results] of [
  ['world', heldOut.slice(0, world.length)],
  ['local examples', heldOut.slice(world.length)],
]) {
  const { labels, ...overall } = analysis.scoresByLabel(results, TOPIC_LABELS);
  console.log(`${name}, cross-validated:`, overall);
  console.table(labels);
}

const weights = analysis.fitWeights(examples, zero);
const header = {
  version: analysis.versionOf('topics', weights),
  temperature: Math.max(MIN_TEMPERATURE, analysis.calibrate(heldOut)),
};
writeFileSync(analysis.modelPath(analysis.TOPICS_FILE), new analysis.TopicModel(header, weights).encode());
console.log(header);
