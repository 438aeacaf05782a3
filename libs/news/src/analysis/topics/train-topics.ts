import { type Agreement, TOPIC_LABELS, topicLabelOf } from '@sluice/contracts';
import { createHash } from 'node:crypto';
import { hashText } from '../numerics/hash.js';
import { bundledWordVectors } from '../numerics/word-vectors.js';
import type { ArticleText } from '../steps.js';
import {
  calibrate,
  classScores,
  type Example,
  fitWeights,
  type HeldOutScores,
  scoresByLabel,
} from './logistic-regression.js';
import { TOPIC_FEATURE_COUNT, topicFeatures } from './topic-features.js';
import { TopicModel } from './topic-model.js';

export interface LabelledText extends ArticleText {
  label: string;
}

export interface TopicTraining {
  model: TopicModel;
  folds: number;
  /** Each row scored by a model that was fitted without it. */
  crossValidatedAccuracy: number;
  crossValidated: Agreement;
  /** The starting model on the same rows. Null for labels that it does not have. */
  baselineAccuracy: number | null;
}

export const FOLDS = 5;
const MAX_BOOST = 4;
const OWN_ROW_STRENGTH = 10;
/** With fewer rows, a fitted temperature is mostly noise. */
const MIN_ROWS_TO_CALIBRATE = 200;

export function topicExample(
  row: LabelledText,
  strength: number,
  labels: readonly string[] = TOPIC_LABELS,
): Example {
  return {
    features: topicFeatures(row, bundledWordVectors()),
    label: labels.indexOf(row.label),
    strength,
  };
}

function scoreExample(weights: Float32Array, { features, label }: Example): HeldOutScores {
  return { scores: classScores(weights, features), label };
}

/** Scores each example, in order, with weights fitted to the other folds. Each fold gets its share of each label. */
export function crossValidate(examples: readonly Example[], start: Float32Array): HeldOutScores[] {
  const folds = foldsOf(examples);
  const results: HeldOutScores[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = fitWeights(
      examples.filter((_, i) => folds[i] !== fold),
      start,
    );
    examples.forEach((example, i) => {
      if (folds[i] === fold) results[i] = scoreExample(weights, example);
    });
  }
  return results;
}

/** Copies of one text share a fold, or each would give the other's answer away. */
function foldsOf(examples: readonly Example[]): number[] {
  const keys = examples.map(({ features }) => hashText(features.indexes.join()));
  const foldOfKey = new Map<number, number>();
  for (const i of [...examples.keys()].sort((a, b) => examples[a]!.label - examples[b]!.label)) {
    if (!foldOfKey.has(keys[i]!)) foldOfKey.set(keys[i]!, foldOfKey.size % FOLDS);
  }
  return keys.map((key) => foldOfKey.get(key)!);
}

/** A version is named for its weights, so the same rows always give the same name. */
export function versionOf(prefix: string, weights: Float32Array, labels: readonly string[] = []): string {
  return `${prefix}-${createHash('sha256').update(weights).update(labels.join()).digest('hex').slice(0, 8)}`;
}

/** The rows of a rare label pull harder, or the common labels would win every close call. */
export function balanced(examples: Example[]): Example[] {
  const counts = new Map<number, number>();
  for (const { label } of examples) counts.set(label, (counts.get(label) ?? 0) + 1);
  const boost = (label: number) =>
    Math.min(MAX_BOOST, Math.sqrt(examples.length / counts.size / counts.get(label)!));
  return examples.map((example) => ({ ...example, strength: example.strength * boost(example.label) }));
}

/** Adjusts `base` to a researcher's own rows. Topics that the rows leave out keep working. */
export function trainTopics(
  rows: readonly LabelledText[],
  base: TopicModel,
  prefix = 'custom',
): TopicTraining {
  const { labels } = base;
  const examples = balanced(rows.map((row) => topicExample(row, OWN_ROW_STRENGTH, labels)));
  const heldOut = crossValidate(examples, base.weights);
  const weights = fitWeights(examples, base.weights);
  const temperature = rows.length >= MIN_ROWS_TO_CALIBRATE ? calibrate(heldOut) : base.temperature;
  const crossValidated = scoresByLabel(heldOut, labels);
  return {
    model: new TopicModel({ version: versionOf(prefix, weights, labels), temperature, labels }, weights),
    folds: FOLDS,
    crossValidatedAccuracy: crossValidated.accuracy!,
    crossValidated,
    baselineAccuracy: scoresByLabel(
      examples.map((example) => scoreExample(base.weights, example)),
      labels,
    ).accuracy,
  };
}

/** Fits a model for whatever labels the rows have. One that is also a topic of `base` starts from what that knows. */
export function trainOwnLabels(
  rows: readonly LabelledText[],
  base: TopicModel,
  prefix: string,
): TopicTraining {
  const labels = [...new Set(rows.map(({ label }) => label))].sort();
  const weights = new Float32Array(TOPIC_FEATURE_COUNT * labels.length);
  labels.forEach((label, to) => {
    const from = base.labels.indexOf(topicLabelOf(label) ?? '');
    for (let feature = 0; from >= 0 && feature < TOPIC_FEATURE_COUNT; feature++)
      weights[feature * labels.length + to] = base.weights[feature * base.labels.length + from]!;
  });
  const start = new TopicModel({ version: prefix, temperature: 1, labels }, weights);
  return { ...trainTopics(rows, start, prefix), baselineAccuracy: null };
}
