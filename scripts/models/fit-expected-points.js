// usage: node scripts/models/fit-expected-points.js FootballNcaa FOLDER…
//        node scripts/models/fit-expected-points.js FootballNfl SNAPS.csv
// Fits a league's model in models/. A folder holds one season of ESPN's summary-*.json files. The CSV file has the columns
// season, seconds_left (in the half), down, distance, yards_to_goal, score_difference and next_score.
// It first leaves each of the last three seasons out in turn, and prints how well its expected points are calibrated.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { summaryAddress, viewOf } from '../../dist/libs/seasons/src/espn/index.js';
import * as football from '../../dist/libs/seasons/src/parsers/football/expected-points.js';
import { situationOf } from '../../dist/libs/seasons/src/parsers/football/play-values.js';
import { readGame } from '../../dist/libs/seasons/src/parsers/football/read-plays.js';
import { Random } from '../../dist/apps/simulator/src/random.js';

const { NEXT_SCORES } = football;
const HIDDEN = 20;
const EPOCHS = 12;
const BATCH = 256;
const RATE = 0.01;
const BIN_POINTS = 0.5;
const SEASONS_LEFT_OUT = 3;

const [sport, ...sources] = process.argv.slice(2);

const snapOf = (situation, nextScore) => ({ situation, features: football.featuresOf(situation), label: NEXT_SCORES.indexOf(nextScore) });

/** Each snap of regulation, with the half's next score. A game whose plays do not add up to its score is left out. */
function snapsOfGame(file) {
  const summary = viewOf(readFileSync(file, 'utf8'));
  const sides = summary.list('header', 'competitions')[0].list('competitors');
  const homeTeamId = sides.find((side) => side.text('homeAway') === 'home').key('id');
  const plays = summary.list('drives', 'previous').flatMap((drive) => drive.list('plays').map((play) => ({ play, driveId: drive.key('id') })));
  const { reads } = readGame({ own: summaryAddress(sport, '0'), plays, homeTeamId });
  const scored = reads.reduce((sum, { play }) => sum + Math.abs(play.offensePoints), 0);
  if (Math.abs(scored - sides[0].integer('score') - sides[1].integer('score')) > 2) return [];
  const nextHomeScore = { 1: 0, 2: 0 };
  return reads.toReversed().flatMap((read) => {
    const { play, side, half } = read;
    if (play.offensePoints && play.kind !== 'try')
      nextHomeScore[half] = side * (play.isTouchdown ? 7 * Math.sign(play.offensePoints) : play.offensePoints);
    const situation = situationOf(read);
    return situation && half < 3 ? snapOf(situation, side * nextHomeScore[half]) : [];
  });
}

function seasonOfFolder(folder) {
  const files = readdirSync(folder).filter((file) => file.startsWith('summary-'));
  return [[path.basename(folder), files.sort().flatMap((file) => snapsOfGame(path.join(folder, file)))]];
}

function seasonsOfTable(file) {
  const [header, ...lines] = readFileSync(file, 'utf8').trim().split(/\r?\n/);
  const columns = header.split(',');
  const seasons = new Map();
  for (const line of lines) {
    const row = Object.fromEntries(line.split(',').map((value, index) => [columns[index], Number(value)]));
    const { down, distance, yards_to_goal: yardsToGoal, seconds_left: secondsLeftInHalf, score_difference: lead } = row;
    if (!seasons.has(row.season)) seasons.set(row.season, []);
    seasons.get(row.season).push(snapOf({ down, distance: distance || yardsToGoal, yardsToGoal, secondsLeftInHalf, lead }, row.next_score));
  }
  return [...seasons];
}

/** Adam on the cross-entropy, with a rate that falls to 0. */
function fit(snaps) {
  const random = new Random(1, 'expected points');
  const layer = (rows, inputs) => Array.from({ length: rows }, () => Array.from({ length: inputs + 1 }, () => (random.next() - 0.5) / 2));
  const model = { hidden: layer(HIDDEN, snaps[0].features.length), output: layer(NEXT_SCORES.length, HIDDEN) };
  const weights = [...model.hidden, ...model.output];
  const [gradients, means, squares] = [0, 0, 0].map(() => weights.map((row) => new Float64Array(row.length)));
  const accumulate = (row, error, inputs) => {
    gradients[row][0] += error;
    for (let index = 0; index < inputs.length; index++) gradients[row][index + 1] += error * inputs[index];
  };
  const update = (rate) =>
    weights.forEach((row, at) =>
      gradients[at].forEach((gradient, index) => {
        means[at][index] += 0.1 * (gradient - means[at][index]);
        squares[at][index] += 0.01 * (gradient ** 2 - squares[at][index]);
        row[index] -= (rate * means[at][index]) / (Math.sqrt(squares[at][index]) + 1e-8);
        gradients[at][index] = 0;
      }));
  let seen = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { features, label } of random.shuffled(snaps)) {
      const { hidden, chances: errors } = football.predict(model, features);
      errors[label] -= 1;
      errors.forEach((error, index) => accumulate(HIDDEN + index, error, hidden));
      hidden.forEach((value, unit) => {
        const error = errors.reduce((sum, each, index) => sum + each * model.output[index][unit + 1], 0);
        accumulate(unit, error * (1 - value ** 2), features);
      });
      if (++seen % BATCH === 0) update(RATE * (1 - seen / (EPOCHS * snaps.length)));
    }
  }
  return model;
}

/** Snaps are binned by their expected points. The error is the mean gap between a bin's promise and its outcome. */
function calibration(model, snaps) {
  const gaps = new Map();
  for (const { situation, label } of snaps) {
    const points = football.expectedPoints(model, situation);
    const bin = Math.floor(points / BIN_POINTS);
    gaps.set(bin, (gaps.get(bin) ?? 0) + points - NEXT_SCORES[label]);
  }
  const mean = (measure) => ([...gaps.values()].reduce((sum, gap) => sum + measure(gap), 0) / snaps.length).toFixed(3);
  return { snaps: snaps.length, 'calibration error': mean(Math.abs), bias: mean((gap) => gap) };
}

const seasons = sources.flatMap((source) => (source.endsWith('.csv') ? seasonsOfTable(source) : seasonOfFolder(source)));
const snapsWithout = (leftOut) => seasons.flatMap(([name, snaps]) => (name === leftOut ? [] : snaps));
for (const [name, snaps] of seasons.length > 1 ? seasons.slice(-SEASONS_LEFT_OUT) : []) {
  console.log(name, 'left out:', calibration(fit(snapsWithout(name)), snaps));
}
const rounded = (_key, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value);
const all = snapsWithout();
writeFileSync(football.modelFileOf(sport), `${JSON.stringify(fit(all), rounded)}\n`);
console.log(`Fitted to ${all.length} snaps.`);
