import {
  allCounties,
  EntityModel,
  geographyOf,
  locateOutlet,
  NameList,
  timeZoneOf,
} from '@sluice/news/analysis';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const names = EntityModel.bundled();
const PARIS = { city: 'Paris', state: 'MO' };
const read = (text, outlet = PARIS, { title = '', gazetteer = undefined } = {}) =>
  geographyOf({ title, text }, names.recognize(text, gazetteer), locateOutlet(outlet));
const located = (text, outlet?) =>
  read(text, outlet).entities.flatMap(({ placeName, state }) => (placeName ? `${placeName} ${state}` : []));

describe('places in a text', () => {
  it.each([
    [PARIS, ['Paris MO']],
    [{ city: 'Paris', state: 'Texas' }, ['Paris TX']],
    [{ city: 'Seattle', state: 'WA' }, []],
    [{}, []],
  ])('settles Paris from %j', (outlet, expected) =>
    expect(located('The fair opens in Paris on Friday.', outlet)).toEqual(expected),
  );

  it('does not take a school district for a small town of its name across the country', () => {
    const text = 'The Parkland School District raised its tax.';
    expect(located(text, { city: 'Allentown', state: 'PA' })).toEqual([]);
    expect(located(text, { city: 'Tacoma', state: 'WA' })).toEqual(['Parkland WA']);
  });

  it('gives coordinates, state and county', () =>
    expect(read('A barn burned near Paris.').entities).toMatchObject([
      {
        text: 'Paris',
        state: 'MO',
        countyFips: '29137',
        latitude: expect.closeTo(39.48, 1),
        longitude: expect.closeTo(-92, 1),
      },
    ]));

  it.each([
    ['SPRINGFIELD, Ill. (AP) — Lawmakers met.', ['Springfield IL']],
    ['PARIS (AP) — The mayor spoke.', []],
    ['JEFFERSON CITY — Lawmakers met.', ['Jefferson City MO']],
    ['ST. LOUIS – Crews worked all night.', ['St. Louis MO']],
    ['By Jane Doe\n\nMEXICO, Mo. - A store opened.', ['Mexico MO']],
    ['She moved to Columbia, South Carolina, last year.', ['Columbia SC']],
    [
      'Roads closed in Monroe, Ralls and Shelby counties.',
      ['Monroe County MO', 'Ralls County MO', 'Shelby County MO'],
    ],
    ['The Moberly Police Department made an arrest.', ['Moberly MO']],
    ['Amy Madison lives on Hannibal Street. Madison said so.', []],
    ['The White House made no comment in March.', []],
    ['He grew up in Shelbina, Alaska.', []],
  ])('reads "%s"', (text, expected) => expect(located(text)).toEqual(expected));

  it.each([
    ['The council in Paris met. Its mayor grew up in Chicago.', 'Paris', 'local'],
    ['Monroe County raised its levy.', 'Monroe County', 'local'],
    ['JOPLIN, Mo. — A plant opened, said a man from Paris.', 'Joplin', 'state'],
    ['Missouri will raise its minimum wage.', 'Missouri', 'state'],
    ['WASHINGTON (AP) — The Senate voted.', 'Washington', 'beyond'],
    ['Floods struck in France and Germany.', 'France', 'beyond'],
    ['Stir the soup for an hour.', undefined, null],
  ])('gives "%s" its main place', (text, name, locality) => {
    const found = read(text);
    expect([found.place?.name, found.locality]).toEqual([name, locality]);
  });

  it("falls back on the title, and on the outlet's own local names", () => {
    expect(read('It was cold.', PARIS, { title: 'Snow closes roads in Monroe County' }).locality).toBe(
      'local',
    );
    const gazetteer = new NameList([{ name: 'jonesy cafe', category: 'business' }]);
    expect(read('They ate at Jonesy Cafe.', PARIS, { gazetteer })).toMatchObject({
      place: { name: 'Paris' },
      locality: 'local',
    });
  });

  it('gets through a long list in capitals, as weather alerts have', () => {
    const alert =
      'Monroe, CALLAWAY, MONTGOMERY, RANDOLPH, GASCONADE, MONITEAU, LIVINGSTON, LAFAYETTE, SCHUYLER, SCOTLAND, SULLIVAN';
    expect(read(`Snow fell in Paris. ${alert}.`).place.name).toBe('Paris');
  });

  it('keeps offsets in order, whatever the text', () => {
    const piece = fc.constantFrom(
      'Paris',
      'St.',
      'Louis',
      ', Mo.',
      ' County',
      ' ',
      '\n',
      '—',
      '-',
      'in ',
      'MOBERLY',
      "'s",
      '😀',
      ' counties',
    );
    const holds = fc.property(fc.string({ unit: piece, maxLength: 40, size: 'max' }), (text) => {
      let previousEnd = 0;
      for (const entity of read(text).entities) {
        expect(text.slice(entity.start, entity.end)).toBe(entity.text);
        expect(entity.start).toBeGreaterThanOrEqual(previousEnd);
        previousEnd = entity.end;
      }
    });
    fc.assert(holds, { seed: 1, numRuns: 300 });
  });
});

describe('an outlet', () => {
  it.each([
    [{ city: 'SAINT JOSEPH', county: 'Buchanan County', state: 'Mo.' }, '29021', null],
    [{ city: 'St. Louis', county: 'St. Louis', state: 'Missouri' }, '29510', null],
    [{ city: 'Kansas City', county: 'Clay', state: 'MO' }, '29047', null],
    [{ city: 'Easton, PA' }, '42095', null],
    [{ city: 'Rolla', county: 'Phelps' }, '29161', null],
    [{ county: 'Orleans Parish', state: 'LA' }, '22071', null],
    [{ city: 'Leawood', county: 'Johnson', state: 'MO' }, '20091', /in KS, not MO/],
    [{ city: 'Moberlee', county: 'Randolph', state: 'MO' }, '29175', /county stands in/],
    [{ city: 'Rolla', county: 'Boone', state: 'MO' }, '29161', /in Phelps County/],
    [{ city: 'Springfield' }, undefined, /several states/],
    [{ city: 'Nowhere Much', state: 'MO' }, undefined, /not known in MO/],
    [{ city: 'London', state: 'Ontario' }, undefined, /not a state/],
    [{ state: 'MO' }, undefined, /no city or county/],
  ])('listed as %j is in county %s', (listed, countyFips, note) => {
    const found = locateOutlet(listed);
    expect([found.place?.countyFips, found.note]).toEqual([countyFips, note && expect.stringMatching(note)]);
  });

  it('serves each county that its list names', () =>
    expect(
      locateOutlet({ city: 'Joplin', county: 'Jasper and Newton', state: 'MO' }).place.servedCounties,
    ).toEqual(['29097', '29145']));

  it("has its town's time zone", () =>
    expect([{ city: 'El Paso', state: 'TX' }, { state: 'TX' }, {}].map(timeZoneOf)).toEqual([
      'America/Denver',
      'America/Chicago',
      undefined,
    ]));
});

it("knows Missouri's 114 counties and its independent city", () =>
  expect([...allCounties().values()].filter(({ state }) => state === 'MO')).toHaveLength(115));
