import type { Sport } from '@sluice/contracts';
import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** What the offence faces. */
export interface Situation {
  down: number;
  distance: number;
  yardsToGoal: number;
  secondsLeftInHalf: number;
  /** The offence's score less the defence's. */
  lead: number;
}

/** A network with one hidden layer. Each row of weights starts with its bias. */
export interface ExpectedPointsModel {
  hidden: number[][];
  output: number[][];
}

/** The half's next score, as the offence sees it. A touchdown counts with its usual kick. */
export const NEXT_SCORES = [7, 3, 2, 0, -2, -3, -7];

export const modelFileOf = (sport: Sport) =>
  join(PACKAGE_ROOT, 'models', `expected-points-${sport === 'FootballNfl' ? 'nfl' : 'college'}.json`);

export function featuresOf({ down, distance, yardsToGoal, secondsLeftInHalf, lead }: Situation): number[] {
  return [
    ...[1, 2, 3, 4].map((each) => Number(down === each)),
    Math.log(distance) - 2,
    yardsToGoal / 25 - 2,
    Math.log(yardsToGoal) - 3.5,
    Number(distance >= yardsToGoal),
    secondsLeftInHalf / 450 - 2,
    Math.log(secondsLeftInHalf + 5) - 6,
    Math.max(-3, Math.min(3, lead / 14)),
  ];
}

function weigh(weights: number[], inputs: number[]): number {
  let sum = weights[0]!;
  for (let index = 0; index < inputs.length; index++) sum += weights[index + 1]! * inputs[index]!;
  return sum;
}

/** The hidden layer, and the chance of each of `NEXT_SCORES`. */
export function predict(model: ExpectedPointsModel, features: number[]) {
  const hidden = model.hidden.map((weights) => Math.tanh(weigh(weights, features)));
  const odds = model.output.map((weights) => Math.exp(weigh(weights, hidden)));
  const total = odds.reduce((sum, each) => sum + each);
  return { hidden, chances: odds.map((each) => each / total) };
}

const bundled = new Map<Sport, ExpectedPointsModel>();

export function bundledModel(sport: Sport): ExpectedPointsModel {
  if (!bundled.has(sport))
    bundled.set(sport, JSON.parse(readFileSync(modelFileOf(sport), 'utf8')) as ExpectedPointsModel);
  return bundled.get(sport)!;
}

/** The points that the half's next score is worth to the offence, on average. */
export function expectedPoints(model: ExpectedPointsModel, situation: Situation): number {
  const { chances } = predict(model, featuresOf(situation));
  return chances.reduce((sum, chance, index) => sum + chance * NEXT_SCORES[index]!, 0);
}
