import { DOCUMENT_TYPES } from '@sluice/contracts';
import { openDatabase } from '@sluice/platform/database';
import { addressIn, addressOf, firstScoreboards, LEAGUES, summaryAddress } from '@sluice/seasons/espn';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { projectDocument } from '../../libs/seasons/src/parsers/project-document.js';
import { DocumentShapeError } from '../../libs/seasons/src/parsers/projection.js';
import { TableWriter } from '../../libs/seasons/src/parsers/table-writer.js';
import { startEspnSimulator } from '../../dist/apps/simulator/src/index.js';
import { storeOf } from '../platform/database/stores.js';
import { createDeployment, MODES } from '../support/deployment.js';
import { anyJson, SEEDED, unlessRefused } from './arbitraries.js';
import { SCHEMAS } from '../../apps/cli/src/schemas.js';

const SPORT = 'FootballNcaa';
const ROOT = `http://sports.core.api.espn.com${LEAGUES[SPORT].path}`;

const samples = new Map();
let deployment, database;

/** Keeps the first document of each type that the simulator's links lead to. */
async function collectSamples(espn, address) {
  if (!address || address.documentType === 'Other' || samples.has(address.documentType)) return;
  const response = await fetch(address.uri.replace(/^http:..[^/]+/, espn.url));
  const body = await response.text();
  if (!response.ok) return;
  samples.set(address.documentType, { address, body });
  for (const [, link] of body.matchAll(/"\$ref":"([^"]+)"/g)) await collectSamples(espn, addressOf(link));
}

beforeAll(async () => {
  const espn = await startEspnSimulator();
  for (const path of ['', '/types/2/groups/80', '/rankings/1']) {
    await collectSamples(espn, addressIn(SPORT, `/seasons/2023${path}`));
  }
  const coaches = await fetch(
    `${espn.url}${new URL(samples.get('TeamSeason').address.uri).pathname}/coaches`,
  );
  await collectSamples(espn, addressOf((await coaches.json()).items[0].$ref));
  const { event } = samples.get('Event').address.ids;
  await collectSamples(espn, summaryAddress(SPORT, event));
  await collectSamples(espn, firstScoreboards(SPORT, 2023, 'Fbs')[0]);
  const probabilities = { items: [{ play: { $ref: `${ROOT}/plays/1` }, homeWinPercentage: 0.5 }] };
  samples.set('EventProbabilities', {
    address: addressIn(SPORT, `/events/${event}/competitions/${event}/probabilities`),
    body: JSON.stringify(probabilities),
  });
  samples.set('Athlete', { ...samples.get('AthleteSeason'), address: addressIn(SPORT, '/athletes/1') });
  await espn.close();
  deployment = await createDeployment(MODES.at(-1));
  database = await openDatabase(SCHEMAS, storeOf(deployment));
});
afterAll(async () => {
  await database?.close();
  await deployment?.close();
});

/** Every place in a document, down to the first two items of each list. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  const keys = Object.keys(value).slice(0, Array.isArray(value) ? 2 : undefined);
  return keys.flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

const ODD_LINKS = [
  '/seasons/0023',
  '/seasons/0023/teams/1',
  '/seasons/1999/teams/-2',
  '/events/1',
  '/venues/1//',
];
const replacement = fc.oneof(
  anyJson,
  fc.constantFrom(
    undefined,
    '2023-02-30T25:61Z',
    { playerId: '7 ?/..' },
    ...ODD_LINKS.map((path) => ({ $ref: ROOT + path })),
  ),
);
const edits = fc.array(fc.tuple(fc.nat(), replacement), { minLength: 1, maxLength: 12 });

function mutate(body, changes) {
  const document = JSON.parse(body);
  const places = placesIn(document);
  for (const [at, value] of changes) {
    const [holder, key] = places[at % places.length];
    holder[key] = value;
  }
  return JSON.stringify(document);
}

/** The ledger waits for an answer under each address, so each must come back from the fetcher as it went. */
function expectAnswerable({ children = [], childrenOfTierItem = [], needs = [] }) {
  const needed = needs.map(({ address }) => address);
  for (const address of [...children, ...childrenOfTierItem, ...needed].filter(Boolean)) {
    expect(addressOf(address.uri)).toEqual(address);
    expect(address.documentType).not.toBe('Other');
  }
}

it('has a sample of every type of document', () => {
  expect(DOCUMENT_TYPES.filter((type) => !samples.has(type))).toEqual(['Other']);
});

it('turns any damaged document into rows that the tables take, or refuses its shape', async () => {
  const property = fc.asyncProperty(edits, async (changes) => {
    const writer = new TableWriter(SPORT);
    for (const { address, body } of samples.values()) {
      const projection = unlessRefused(
        () => projectDocument(address, mutate(body, changes)),
        DocumentShapeError,
      );
      if (!projection) continue;
      expectAnswerable(projection);
      writer.add(address, projection);
    }
    await database.transaction((tx) => writer.write(tx));
  });
  await fc.assert(property, { ...SEEDED, numRuns: 50, endOnFailure: true });
  expect((await database.query('SELECT count(*) FROM plays'))[0].count).toBeGreaterThan(0);
});

it('leaves out a player whose id can be no part of an address', () => {
  const roster = {
    team: { $ref: `${ROOT}/seasons/2023/teams/1` },
    entries: [{ playerId: '7 ?' }, { playerId: 8 }],
  };
  const projection = projectDocument(samples.get('EventRoster').address, JSON.stringify(roster));
  expect(projection.rows.roster_entries).toMatchObject([{ athleteId: '8' }]);
  expectAnswerable(projection);
});

it("keeps the latest season's details of an athlete, in whatever order one batch brings them", async () => {
  const writer = new TableWriter(SPORT);
  for (const year of [2022, 2024, 2023]) {
    const address = addressIn(SPORT, `/seasons/${year}/athletes/7`);
    writer.add(address, projectDocument(address, JSON.stringify({ id: '7', displayName: `As of ${year}` })));
  }
  await database.transaction((tx) => writer.write(tx));
  expect(await database.query(`SELECT display_name FROM athletes WHERE id = '7'`)).toEqual([
    { display_name: 'As of 2024' },
  ]);
});
