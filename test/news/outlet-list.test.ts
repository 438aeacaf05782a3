import { readOutletList } from '@sluice/news/outlets';
import { stringify } from 'csv-stringify/sync';
import { writeXlsx } from 'hucre/xlsx';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';

const HEADER = ['name', 'city', 'url_news', 'cached_schools'];
const ROWS = [
  ['El Niño, Weekly', 'Rolla', 'https://www.nino.example/2024/05/01/a-story/', 'rolla high|west school'],
  ['No Site; Yet', 'Salem', '', ''],
  ['The "Ledger"', 'Mexico', 'ledger.example', ''],
];
const read = (text, kind?) => readOutletList(Buffer.from(text), kind);
const clean = await read(stringify([HEADER, ...ROWS]));

it('reads outlets, their local names, and why a row was skipped', () => {
  expect(clean.sources).toMatchObject([
    {
      host: 'nino.example',
      homeUrl: 'https://www.nino.example/',
      name: 'El Niño, Weekly',
      gazetteer: ['rolla high', 'west school'].map((name) => ({ name, category: 'school' })),
    },
    { host: 'ledger.example', name: 'The "Ledger"', city: 'Mexico', isDiscovered: true },
  ]);
  expect(clean.articleUrls).toEqual([]);
  expect(clean.skipped).toEqual([{ row: 3, reason: 'no URL for "No Site; Yet"' }]);
});

it('reads the same list however it was saved', async () => {
  const ways = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be', 'windows-1252'),
    addBOM: fc.boolean(),
    quoted: fc.boolean(),
    header: fc.constantFrom(HEADER, [' NAME', 'City ', 'URL News', 'Cached Schools']),
    above: fc.constantFrom([], [['Outlets, 2024'], ['']], [['From', 'https://list.example/']]),
  });
  await fc.assert(
    fc.asyncProperty(ways, async ({ header, above, encoding, addBOM, ...format }) => {
      const bytes = iconv.encode(stringify([...above, header, ...ROWS, ['', '']], format), encoding, {
        addBOM,
      });
      expect((await readOutletList(bytes)).sources).toEqual(clean.sources);
    }),
    { seed: 1 },
  );
});

it('finds the encoding by an accent far into a list, and takes one that is named', async () => {
  const filler = Array.from(
    { length: 9000 },
    (_, index) => `Outlet ${index},https://outlet-${index}.example/\n`,
  );
  const list = `name,url\n${filler.join('')}Doña Ana’s,https://last.example/\n`;
  const lastName = async (saved, named) =>
    (await readOutletList(iconv.encode(list, saved), 'sources', named)).sources.at(-1).name;
  expect(await lastName('utf-8')).toBe('Doña Ana’s');
  expect(await lastName('windows-1252')).toBe('Doña Ana’s');
  expect(await lastName('macintosh', 'macintosh')).toBe('Doña Ana’s');
  await expect(lastName('utf-8', 'klingon')).rejects.toThrow('"klingon" is no encoding');
});

it('reads the sheet of a workbook that holds the list, links included', async () => {
  const link = { value: 'Their site', hyperlink: { target: 'https://ledger.example' } };
  const sheets = [
    { name: 'Notes', rows: [['Read me']] },
    {
      name: 'Old',
      hidden: true,
      rows: [HEADER, ...ROWS, ...ROWS.map((row) => row.with(2, 'https://old.example'))],
    },
    { name: 'Outlets', rows: [HEADER, ...ROWS], cells: new Map([['3,2', link]]) },
  ];
  expect(await readOutletList(Buffer.from(await writeXlsx({ sheets })))).toEqual(clean);
});

it('tells bare lists of outlets and of articles apart', async () => {
  const outlets = await read('# mine\na.example\nhttps://b.example/news/\nWWW.A.EXAMPLE\nftp://c.example');
  expect(outlets.sources.map(({ homeUrl }) => homeUrl)).toEqual([
    'https://a.example/',
    'https://b.example/news/',
  ]);
  expect(outlets.skipped.map(({ row, reason }) => `${row}: ${reason}`)).toEqual([
    '4: duplicate of row 2 (source a.example)',
    '5: "ftp://c.example" is not an http or https URL',
  ]);

  const urls = ['https://a.example/stories/fair-opens,44227', 'https://a.example/flood'];
  const articles = await read(urls.join('\n'));
  expect(articles).toMatchObject({
    articleUrls: urls,
    sources: [{ host: 'a.example', isDiscovered: false }],
  });
  expect((await read(urls.join('\n'), 'sources')).articleUrls).toEqual([]);
});

it.each([
  ['', /is empty/],
  ['name,city\nLedger,Mexico', /no http or https URL/],
  ['name,url\n"Ledger,a.example\nPost,b.example', /not valid CSV.*line/],
  ['PK\x03\x04 broken', /not a readable .xlsx/],
  ['a.example\n'.repeat(500_001), /limit of 500000 rows/],
])('names what is wrong with list %#', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

it.each([
  ['Kirkwood Patch,https://patch.example/missouri/kirkwood,', 'patch.example/missouri/kirkwood', 'section'],
  [
    'Kirkwood Times,https://chain.example/news/kirkwood-times/,',
    'chain.example/news/kirkwood-times',
    'section',
  ],
  ['Harbor Light,https://chain.example/me/port-ellis,', 'chain.example/me/port-ellis', 'section'],
  ['Kirkwood Times,https://chain.example/local-news/,', 'chain.example', 'start_page'],
  ['Kirkwood Times,https://chain.example/kirkwood/rss.xml,', 'chain.example', 'start_page'],
  ['Kirkwood Times,https://chain.example/2024/05/01/kirkwood-wins/,', 'chain.example', 'sample_article'],
  ['Kirkwood Times,https://kirkwoodtimes.example/kirkwood/,', 'kirkwoodtimes.example', 'sample_article'],
  ['Kirkwood Times,https://chain.example/news/,section', 'chain.example/news', 'section'],
  ['Kirkwood Times,https://chain.example/kt/story/1234567,/kt', 'chain.example/kt', 'section'],
  ['Kirkwood Times,https://chain.example/kirkwood/,site', 'chain.example', 'sample_article'],
])('reads the row %s as %s', async (row, source, readAs) => {
  expect((await read(`name,url,scope\n${row}`)).readings).toMatchObject([{ row: 2, source, readAs }]);
});

it.each([
  ['a PDF', '%PDF-1.7\nhttps://a.example/\n'],
  ['a program', `\x7fELF${'\x01\x02\x03\x04'.repeat(20)}\nhttps://a.example/\n`],
])('refuses %s', async (_what, text) => {
  await expect(read(text)).rejects.toThrow(/not text/);
});

it('tells the outlets of one host apart by the folders of their sample articles', async () => {
  const rows = ['Salem', 'Rolla'].map(
    (town) => `${town} Post,https://chain.example/${town.toLowerCase()}/2024/05/01/fair/`,
  );
  const { sources } = await read(['name,url', ...rows].join('\n'));
  expect(sources.map(({ host }) => host)).toEqual(['chain.example/salem', 'chain.example/rolla']);
});
