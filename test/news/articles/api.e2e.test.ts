import { parse } from 'csv-parse/sync';
import { readXlsx } from 'hucre/xlsx';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createDeployment, MODES, scratchFolder } from '../../support/deployment.js';
import { manyArticles, storeArticles } from './stored-articles.js';

const STORIES = [
  [
    'herald',
    '2025-03-03T10:00:00Z',
    'Quarterback wins playoff game',
    'Coach José Peña praised the team after three touchdowns.',
  ],
  [
    'herald',
    '2025-03-04T23:59:59Z',
    '=HYPERLINK("x") flu vaccine clinic',
    'Doctors at the hospital gave shots near the café.',
  ],
  [
    'courier',
    '2025-03-11T00:00:00Z',
    'Pitcher strikes out twelve',
    'CHICAGO (AP) — The team won its baseball game.',
  ],
];

describe.each(MODES)('articles over REST and in exports, %s', (mode) => {
  let sluice, game, clinic, wire, others;
  const get = async (route) => (await sluice.api('GET', `/api/articles${route}`)).body;
  const found = async (query) => (await get(`?${query}`)).items.map(({ id }) => id);

  beforeAll(async () => {
    sluice = await createDeployment(mode);
    await sluice.up('provider-api');
    const stories = STORIES.map(([outlet, publishedAt, title, text], i) => ({
      url: `http://${outlet}.test/${i}`,
      publishedAt,
      title,
      text,
    }));
    [game, clinic, wire] = await storeArticles(sluice.sql, 'Mizzou', stories);
    // Undated, from one moment, and one of them from an outlet of the other dataset.
    others = await storeArticles(sluice.sql, 'Lehigh', [
      ...manyArticles(204),
      { url: 'http://herald.test/x', title: 'Listed', text: 'Only here.' },
    ]);
    await sluice.json(['process', '--until-idle']);
  });
  afterAll(() => sluice.close());

  it('filters and searches', async () => {
    expect(await found('dataset=MIZZOU')).toEqual([wire, clinic, game]);
    expect(await found('source=https://www.Courier.test/')).toEqual([wire]);
    expect(await found('from=2025-03-04&to=2025-03-04')).toEqual([clinic]);
    expect(await found('to=2025-03-03T11:00:00+01:00')).toEqual([game]);
    expect(await found('label=sports&dataset=Mizzou')).toEqual([wire, game]);
    expect(await found('label=sports&dataset=Mizzou&wire=false')).toEqual([game]);
    expect(await found('entity=jose pena')).toEqual([game]);
    expect(await found('q=vaccines cafe')).toEqual([clinic]);
    expect(await found('q=team -baseball')).toEqual([game]);
    expect(await found('q=subscribe')).toEqual([]);
    expect(await found(`q=${encodeURIComponent("zzz'); DROP TABLE articles; \\ ?")}`)).toEqual([]);
  });

  it.each(['-', '- ', '-(', '-!', '－', '-""'])(
    'reads a row of "%s" in a search as punctuation',
    async (dash) =>
      expect(await found(`q=${encodeURIComponent(`${dash.repeat(41)} vaccine`)}`)).toEqual([clinic]),
  );

  it('pages through equal dates with no gap and no repeat', async () => {
    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await get(`?limit=52&cursor=${cursor}`);
      seen.push(...page.items.map(({ id }) => id));
      cursor = page.nextCursor;
    }
    expect(seen).toEqual([...others.toReversed(), wire, clinic, game]);
  });

  it.each([
    ['?label=Weather', 400, 'Civic Life'],
    ['?from=2025-02-30', 400, 'from must be a date'],
    ['?from=03/04/2025', 400, 'from must be a date'],
    ['?from=2025-03-05&to=2025-03-04', 400, 'later than to'],
    ['?cursor=abc', 400, 'nextCursor'],
    ['/export?dataset=nope', 404, 'Lehigh, Mizzou'],
    ['/999999', 404, 'no article'],
    ['/abc', 404, 'no article'],
  ])('refuses %s', async (route, status, detail) => {
    expect(await get(route)).toMatchObject({ status, detail: expect.stringContaining(detail) });
  });

  it('counts topics by outlet over time', async () => {
    expect((await get('/topics?dataset=Mizzou')).items).toMatchObject([
      { period: '2025-03-03', source: 'herald.test', label: 'Health', articles: 1 },
      { period: '2025-03-03', source: 'herald.test', label: 'Sports', articles: 1 },
      { period: '2025-03-10', source: 'courier.test', label: 'Sports', articles: 1 },
    ]);
  });

  it('narrows topic counts to the latest periods and the busiest outlets', async () => {
    const sourcesOf = async (limits) =>
      (await get(`/topics?dataset=Mizzou&${limits}`)).items.map(({ source }) => source);
    expect(await sourcesOf('periods=1')).toEqual(['courier.test']);
    expect(await sourcesOf('outlets=1')).toEqual(['herald.test', 'herald.test']);
    expect(await sourcesOf('periods=1&outlets=1')).toEqual(['courier.test']);
  });

  it.each(['day', 'week', 'month'])(
    'gives the same latest %ss as a count of all time does',
    async (interval) => {
      const { items } = await get(`/topics?interval=${interval}`);
      const periods = [...new Set(items.map(({ period }) => period))];
      expect(periods.length).toBeGreaterThan(1);
      for (const latest of [1, 2, 100_000]) {
        const kept = items.filter(({ period }) => periods.slice(-latest).includes(period));
        expect((await get(`/topics?interval=${interval}&periods=${latest}`)).items).toEqual(kept);
      }
    },
  );

  it("keeps a correction beside the model's label, through reprocessing", async () => {
    await sluice.api('PUT', `/api/articles/${game}/label`, { label: 'Education' });
    await sluice.json(['reprocess', '--dataset', 'Mizzou', '--from', 'cleaning']);
    expect(await get(`/${game}`)).toMatchObject({
      primaryLabel: 'Education',
      modelLabel: 'Sports',
      datasets: ['Mizzou'],
      entities: [{ text: 'José Peña', category: 'person', start: 6, end: 15 }],
    });
    expect(await found('label=Education&dataset=Mizzou')).toEqual([game]);
    expect((await sluice.api('DELETE', `/api/articles/${game}/label`)).body).toMatchObject({
      primaryLabel: 'Sports',
      correctedLabel: null,
    });
  });

  it("exports a dataset's own articles", async () => {
    const { stdout } = await sluice.run([
      'export',
      'articles',
      '--dataset',
      'mizzou',
      '--format',
      'csv',
      '--no-wire',
    ]);
    expect(parse(stdout, { bom: true, columns: true })).toMatchObject([
      { id: String(game), primary_label: 'Sports', entities: 'José Peña (person)', text: STORIES[0][3] },
      { title: `'${STORIES[1][2]}` },
    ]);

    const file = path.join(scratchFolder(), 'lehigh.xlsx');
    expect(await sluice.json(['export', 'articles', '--dataset', 'Lehigh', '--output', file])).toEqual({
      file,
      format: 'xlsx',
      articles: 205,
    });
    const [sheet] = (await readXlsx(readFileSync(file))).sheets;
    expect(sheet.rows.slice(1).map(([id]) => id)).toEqual(others);

    const download = await get('/export?format=jsonl&source=courier.test');
    expect(JSON.parse(download)).toMatchObject({
      id: wire,
      is_wire: true,
      published_at: '2025-03-11T00:00:00.000Z',
    });
  });
});
