// Writes models/gazetteer.json.gz from GeoNames' cities500.txt and a JSON list of ZIP codes.
// usage: node scripts/models/make-gazetteer.js CITIES500_TXT ZIP_CODES_JSON
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { allCounties, countyAt, placeKey, stateNamed } from '../../dist/libs/news/src/analysis/index.js';

const MIN_FOREIGN_POPULATION = 100_000;
const [citiesFile, zipCodesFile] = process.argv.slice(2);

const countiesOf = (state) => [...allCounties().values()].filter((county) => county.state === state);
const towns = [];
const foreignPopulations = {};

for (const line of readFileSync(citiesFile, 'utf8').trim().split('\n')) {
  const [, name, asciiName, , latitude, longitude, , , country, , region, county, , , people, , , timeZone] = line.split('\t');
  const key = placeKey(asciiName);
  const population = Number(people);
  const state = ['US', 'PR'].includes(country) && stateNamed(country === 'US' ? region : country);
  if (!state) {
    if (population >= Math.max(MIN_FOREIGN_POPULATION, foreignPopulations[key] ?? 0)) foreignPopulations[key] = population;
    continue;
  }
  const point = { latitude: Number(latitude), longitude: Number(longitude) };
  const { countyFips } = allCounties().get(state.fips + county) ?? countyAt(point, countiesOf(state.code));
  const town = { name, state: state.code, countyFips, ...point, population, timeZone };
  towns.push([key, town]);
  if (name === 'New York City') towns.push([placeKey('New York'), town]);
}

// The smallest towns are known only by their post offices.
const known = new Set(towns.map(([key, { state }]) => `${key} ${state}`));
for (const { city, state, latitude, longitude } of JSON.parse(readFileSync(zipCodesFile, 'utf8'))) {
  const key = placeKey(city);
  const counties = countiesOf(state);
  if (known.has(`${key} ${state}`) || counties.length === 0 || !(latitude > 0 && longitude < 0)) continue;
  known.add(`${key} ${state}`);
  const { countyFips } = countyAt({ latitude, longitude }, counties);
  towns.push([key, { name: city, state, countyFips, latitude, longitude, population: 0 }]);
}

const file = new URL('../../models/gazetteer.json.gz', import.meta.url);
writeFileSync(file, gzipSync(JSON.stringify({ towns, foreignPopulations }), { level: 9 }));
console.log(`${towns.length} towns, and ${Object.keys(foreignPopulations).length} cities abroad.`);
