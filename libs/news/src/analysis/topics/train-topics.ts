import { TOPIC_LABELS, type TopicLabel } from '@sluice/contracts';
import { createHash } from 'node:crypto';
import { hashText } from '../numerics/hash.js';
import { bundledWordVectors } from '../numerics/word-vectors.js';
import type { ArticleText } from '../steps.js';
import {
  accuracyOf,
  calibrate,
  classScores,
  type Example,
  fitWeights,
  type HeldOutScores,
} from './logistic-regression.js';
import { topicFeatures } from './topic-features.js';
import { TopicModel } from './topic-model.js';

export interface LabelledText extends ArticleText {
  label: TopicLabel;
}

export interface TopicTraining {
  model: TopicModel;
  folds: number;
  /** Each row scored by a model that was fitted without it. */
  crossValidatedAccuracy: number;
  /** The starting model on the same rows. */
  baselineAccuracy: number;
}

export const FOLDS = 5;
const OWN_ROW_STRENGTH = 10;
/** With fewer rows, a fitted temperature is mostly noise. */
const MIN_ROWS_TO_CALIBRATE = 200;

export function topicExample(row: LabelledText, strength: number): Example {
  return {
    features: topicFeatures(row, bundledWordVectors()),
    label: TOPIC_LABELS.indexOf(row.label),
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
export function versionOf(prefix: string, weights: Float32Array): string {
  return `${prefix}-${createHash('sha256').update(weights).digest('hex').slice(0, 8)}`;
}

/** Adjusts `base` to a researcher's own rows. Topics that the rows leave out keep working. */
export function trainTopics(rows: readonly LabelledText[], base: TopicModel): TopicTraining {
  const examples = rows.map((row) => topicExample(row, OWN_ROW_STRENGTH));
  const heldOut = crossValidate(examples, base.weights);
  const weights = fitWeights(examples, base.weights);
  const temperature = rows.length >= MIN_ROWS_TO_CALIBRATE ? calibrate(heldOut) : base.temperature;
  return {
    model: new TopicModel({ version: versionOf('custom', weights), temperature }, weights),
    folds: FOLDS,
    crossValidatedAccuracy: accuracyOf(heldOut),
    baselineAccuracy: accuracyOf(examples.map((example) => scoreExample(base.weights, example))),
  };
}
