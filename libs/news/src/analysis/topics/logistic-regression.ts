import type { Agreement } from '@sluice/contracts';
import { agreementOf } from '../numerics/agreement.js';
import { seededRandom, shuffled } from '../numerics/random.js';
import { type SparseVector, TOPIC_FEATURE_COUNT } from './topic-features.js';

const EPOCHS = 15;

export interface Example {
  features: SparseVector;
  /** An index into the model's labels. */
  label: number;
  /** How far this example may pull the weights from where they start. */
  strength: number;
}

export function classScores(weights: Float32Array, { indexes, values }: SparseVector): Float64Array {
  const classCount = weights.length / TOPIC_FEATURE_COUNT;
  const scores = new Float64Array(classCount);
  for (let i = 0; i < indexes.length; i++) {
    const row = indexes[i]! * classCount;
    for (let label = 0; label < classCount; label++) scores[label]! += weights[row + label]! * values[i]!;
  }
  return scores;
}

export function softmax(scores: Float64Array, temperature = 1): Float64Array {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp((score - top) / temperature));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

/**
 * Multinomial logistic regression by dual coordinate ascent, which needs no learning rate.
 * The penalty pulls toward `start` and not toward zero, so a few rows adjust a model without erasing it.
 */
export function fitWeights(examples: readonly Example[], start: Float32Array): Float32Array {
  const weights = start.slice();
  const classCount = weights.length / TOPIC_FEATURE_COUNT;
  const random = seededRandom(1);
  const states = examples.map((example) => {
    const squaredLength = example.features.values.reduce((sum, value) => sum + value * value, 0);
    return {
      example,
      dual: new Float64Array(classCount),
      step: 1 / (1 + 0.3 * example.strength * squaredLength),
    };
  });
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { example, dual, step } of shuffled(states, random)) {
      const change = softmax(classScores(weights, example.features)).map(
        (chance, label) => step * (Number(label === example.label) - chance - dual[label]!),
      );
      change.forEach((value, label) => (dual[label]! += value));
      const { indexes, values } = example.features;
      for (let i = 0; i < indexes.length; i++) {
        const row = indexes[i]! * classCount;
        const pull = values[i]! * example.strength;
        for (let label = 0; label < classCount; label++) weights[row + label]! += change[label]! * pull;
      }
    }
  }
  return weights;
}

export interface HeldOutScores {
  scores: Float64Array;
  label: number;
}

export function scoresByLabel(results: readonly HeldOutScores[], labels: readonly string[]): Agreement {
  const best = (scores: Float64Array) => labels[scores.indexOf(Math.max(...scores))]!;
  return agreementOf(
    results.map(({ scores, label }) => ({ truth: labels[label]!, given: best(scores) })),
    labels,
  );
}

/** The temperature at which the chances best match how often held-out answers are right. */
export function calibrate(results: readonly HeldOutScores[]): number {
  const candidates = Array.from({ length: 36 }, (_, i) => 0.5 + i / 10);
  const losses = candidates.map((temperature) =>
    results.reduce((sum, { scores, label }) => sum - Math.log(softmax(scores, temperature)[label]!), 0),
  );
  return candidates[losses.indexOf(Math.min(...losses))]!;
}
