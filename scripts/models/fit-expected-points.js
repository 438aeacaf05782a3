// usage: node scripts/models/fit-expected-points.js FOLDER…
// Fits models/expected-points.json to college seasons, each a folder of ESPN's summary-*.json files.
// It first leaves each season out in turn, and prints how well that season's expected points are calibrated.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { summaryAddress, viewOf } from '../../dist/libs/seasons/src/espn/index.js';
import * as football from '../../dist/libs/seasons/src/parsers/football/index.js';
import { Random } from '../../dist/apps/simulator/src/random.js';

const { NEXT_SCORES } = football;
const [HIDDEN, EPOCHS, BATCH, RATE] = [20, 12, 256, 0.01];
const BIN_POINTS = 0.5;

/** Each snap of regulation, with the half's next score. A game whose plays do not add up to its score is left out. */
function snapsOf(file) {
  const summary = viewOf(readFileSync(file, 'utf8'));
  const sides = summary.list('header', 'competitions')[0].list('competitors');
  const home = sides.find((side) => side.text('homeAway') === 'home').key('id');
  const listed = summary.list('drives', 'previous').flatMap((drive) => drive.list('plays').map((play) => ({ play })));
  const plays = football.scorePlays(football.listedPlayRows(summaryAddress('FootballNcaa', '0'), listed), home);
  const scored = plays.reduce((sum, { play, homePoints }) => sum + Math.abs(homePoints) + (play.tryPoints ?? 0), 0);
  if (Math.abs(scored - sides[0].integer('score') - sides[1].integer('score')) > 2) return [];
  const nextScore = { 1: 0, 2: 0 };
  return plays.reverse().flatMap((each) => {
    const [half, situation] = [football.halfOf(each.play), football.situationOf(each)];
    if (each.homePoints) nextScore[half] = Math.abs(each.homePoints) === 6 ? (7 * each.homePoints) / 6 : each.homePoints;
    if (!situation || !(half === 1 || half === 2)) return [];
    return { situation, features: football.featuresOf(situation), label: NEXT_SCORES.indexOf(each.side * nextScore[half]) };
  });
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
    const points = football.expectedPoints(situation, model);
    const bin = Math.floor(points / BIN_POINTS);
    gaps.set(bin, (gaps.get(bin) ?? 0) + points - NEXT_SCORES[label]);
  }
  const mean = (measure) => ([...gaps.values()].reduce((sum, gap) => sum + measure(gap), 0) / snaps.length).toFixed(3);
  return { snaps: snaps.length, 'calibration error': mean(Math.abs), bias: mean((gap) => gap) };
}

const folders = process.argv.slice(2);
const seasons = folders.map((folder) =>
  readdirSync(folder).filter((file) => file.startsWith('summary-')).sort().flatMap((file) => snapsOf(path.join(folder, file))));
for (const [index, season] of seasons.length > 1 ? seasons.entries() : []) {
  console.log(path.basename(folders[index]), 'left out:', calibration(fit(seasons.toSpliced(index, 1).flat()), season));
}
const rounded = (_key, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value);
writeFileSync(football.EXPECTED_POINTS_FILE, `${JSON.stringify(fit(seasons.flat()), rounded)}\n`);
console.log(`Fitted to ${seasons.flat().length} snaps.`);
