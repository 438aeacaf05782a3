import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createDeployment, MODES, scratchFolder } from '../../support/deployment.js';
import { filler, storeArticles } from './stored-articles.js';

const BILL = `JEFFERSON CITY — Lawmakers passed the bill. ${filler(1, 200)}`;
const story = (outlet, day, title, text) => ({
  url: `http://${outlet}.test/${day}`,
  publishedAt: `2025-03-${day}T15:00:00Z`,
  title,
  text,
});

describe(`places, originality and coding, ${MODES.at(-1)}`, () => {
  let sluice, late, early, game, clinic, farm, origin;
  const folder = scratchFolder();
  const processAll = () => sluice.json(['process', '--until-idle']);
  const get = async (route) => (await sluice.api('GET', `/api/articles${route}`)).body;
  const found = async (query) => (await get(`?${query}`)).items.map(({ id }) => id).sort((a, b) => a - b);
  const write = (name, text) => (writeFileSync(path.join(folder, name), text), path.join(folder, name));

  beforeAll(async () => {
    sluice = await createDeployment(MODES.at(-1));
    await sluice.up('provider-api');
    [late, early, game, clinic, farm] = await storeArticles(sluice.sql, 'Mizzou', [
      story(
        'herald',
        12,
        'Bill passes',
        `${BILL}\n\nThis story was originally published by the Ozark Lantern.`,
      ),
      story('courier', 10, 'Senate votes', BILL),
      story('herald', 13, 'Quarterback wins playoff game', 'The team scored three touchdowns in Paris.'),
      story('herald', 14, 'Flu vaccine clinic opens', 'Doctors in Chicago gave shots at the hospital.'),
      story('courier', 15, 'Cattle prices rise', '(Farmnet) - Ranchers sold more cattle.'),
    ]);
    await sluice.sql(
      `UPDATE sources SET city = 'Paris', state = 'MO', details = '{"owner": "Family"}' WHERE host = 'herald.test'`,
    );
    await sluice.sql(`UPDATE articles SET authors = '{"José Peña"}' WHERE id = $1`, [game]);
    await sluice.sql(
      `INSERT INTO dataset_sources (dataset_id, source_id) SELECT d.id, s.id FROM datasets d, sources s`,
    );
    await processAll();
    [origin] = await storeArticles(sluice.sql, 'Nonprofits', [
      story('ozarklantern', 11, 'Bill passes', BILL),
    ]);
    await sluice.sql(`UPDATE sources SET city = 'Joplin', state = 'MO' WHERE host = 'courier.test'`);
    await processAll();
  });
  afterAll(() => sluice.close());

  it('makes the credited outlet the origin though it came last, and keeps one copy in each dataset', async () => {
    expect(await get(`/${origin}`)).toMatchObject({
      originality: 'original',
      duplicateOf: null,
      storyId: origin,
    });
    expect(await get(`/${early}`)).toMatchObject({
      originality: 'reprint',
      duplicateOf: origin,
      originalityEvidence: expect.stringContaining('herald.test/12'),
    });
    expect(await found('originality=reprint')).toEqual([late, early]);
    expect(await found(`story=${late}`)).toEqual([late, early, origin]);
    expect(await found('dataset=Mizzou&duplicate=false')).toEqual([early, game, clinic, farm]);
    expect(await found('dataset=Mizzou&duplicate=true')).toEqual([late]);
    expect(await found('duplicate=false')).toEqual([game, clinic, farm, origin]);
  });

  it('places articles, again when their outlet gets a place, and finds them by author', async () => {
    expect(await get(`/${game}`)).toMatchObject({
      locality: 'local',
      place: { name: 'Paris', countyFips: '29137' },
      entities: [{ text: 'Paris', state: 'MO', latitude: expect.any(Number) }],
    });
    expect(await found('locality=state')).toEqual([late, early]);
    expect(await found('locality=beyond')).toEqual([clinic]);
    expect(await found('county=29051&dataset=Mizzou')).toEqual([late, early]);
    expect(await found('author=JOSE PENA')).toEqual([game]);
  });

  it('lets a dataset add a wire service', async () => {
    expect(await found('wire=true')).toEqual([]);
    expect(await sluice.json(['dataset', 'wire', 'mizzou', '--add', 'Farmnet'])).toEqual({
      dataset: 'Mizzou',
      names: ['Farmnet'],
      queued: 5,
    });
    await processAll();
    expect(await get(`/${farm}`)).toMatchObject({
      isWire: true,
      wireService: 'Farmnet',
      originality: 'wire',
    });
    expect((await sluice.api('PUT', '/api/datasets/Mizzou/wire-services', { names: [' '] })).status).toBe(
      400,
    );
  });

  it('exports chosen columns without text, as Parquet, with a codebook', async () => {
    const file = path.join(folder, 'shared.parquet');
    await sluice.json(['export', 'articles', '--dataset', 'Mizzou', '--no-text', '--codebook', '-o', file]);
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(file) });
    expect(rows[2]).toMatchObject({
      id: BigInt(game),
      published_at: new Date('2025-03-13T15:00:00Z'),
      is_wire: false,
      state: 'MO',
      source_county_fips: '29137',
      named_authors: 1n,
      list_owner: 'Family',
    });
    expect(rows[2]).not.toHaveProperty('text');
    const codebook = readFileSync(path.join(folder, 'shared.codebook.md'), 'utf8');
    expect([...codebook.matchAll(/^\| ([a-z_]+) \|/gm)].map(([, name]) => name)).toEqual(
      Object.keys(rows[2]),
    );

    expect(parse(await get(`/export?columns=locality,Owner&author=jose pena`), { bom: true })).toEqual([
      ['locality', 'list_owner'],
      ['local', 'Family'],
    ]);
    expect((await get('/export?columns=nope')).detail).toContain('not one of: id, url');
    expect(
      parse(await get('/export'), { bom: true })[0]
        .slice(0, 26)
        .join(' '),
    ).toBe(
      'id url source source_name city county title authors published_at extracted_at language status primary_label model_label ' +
        'corrected_label label_confidence alternate_label alternate_confidence label_model_version is_wire wire_service ' +
        'is_opinion is_obituary duplicate_of entities text',
    );
  });

  it('draws a blind sample, and reads the coded sheets back', async () => {
    const draw = async (query) =>
      parse((await sluice.api('GET', `/api/sample?dataset=Mizzou&${query}`)).body, {
        bom: true,
        columns: true,
      });
    const pair = await draw('size=2&by=outlet&seed=3');
    expect(pair.map(({ outlet }) => outlet).sort()).toEqual(['courier.test', 'herald.test']);
    expect(await draw('size=2&by=outlet&seed=3')).toEqual(pair);
    const sheet = parse((await sluice.run(['sample', '--dataset', 'Mizzou'])).stdout, {
      bom: true,
      columns: true,
    });
    expect(sheet.map(({ topic, originality, locality }) => topic + originality + locality)).toEqual(
      Array(5).fill(''),
    );

    const coded = (name, delimiter, answers) =>
      write(
        name,
        `Coded in March\n${stringify(
          sheet.map((row) => ({ ...row, ...answers[row.id] })),
          { header: true, delimiter },
        )}`,
      );
    const files = [
      coded('a.csv', ',', {
        [game]: { topic: 'Sports', locality: 'local' },
        [clinic]: { topic: 'Education', originality: 'wire' },
        [farm]: { topic: 'Health' },
      }),
      coded('b.csv', ';', {
        [game]: { topic: 'SPORTS', locality: 'here' },
        [clinic]: { topic: 'education', locality: 'State' },
        [farm]: { topic: 'Sports' },
      }),
    ];
    expect(await sluice.json(['agreement', ...files, '--store'])).toMatchObject({
      articles: 3,
      corrected: 2,
      skipped: [expect.stringContaining('the locality "here" is not one of')],
      topic: {
        pairs: [{ items: 3, agreement: 0.667, kappa: 0.5 }],
        disputed: [farm],
        model: { items: 2, accuracy: 0.5 },
      },
      originality: { model: { accuracy: 0 } },
    });
    await sluice.api('DELETE', `/api/articles/${clinic}/label`);
    await sluice.json(['reprocess', '--dataset', 'Mizzou', '--from', 'cleaning']);
    expect(await get(`/${clinic}`)).toMatchObject({
      primaryLabel: 'Health',
      originality: 'wire',
      isWire: true,
      locality: 'state',
    });
    expect(await get(`/${game}`)).toMatchObject({ correctedLabel: 'Sports' });
  });

  it('gives a dataset labels of its own, beside the ten topics', async () => {
    const rows = {
      Farming: ['Cattle auction', 'Soybean harvest', 'Ranchers buy hay', 'Corn prices fall'],
      other: ['Team wins game', 'Senate passes bill', 'Doctors open clinic', 'Lawmakers vote'],
    };
    const file = write(
      'own.csv',
      stringify([
        ['title', 'label'],
        ['Hog farm grows', 'FARMING'],
        ...Object.entries(rows).flatMap(([label, titles]) => titles.map((title) => [title, label])),
      ]),
    );
    const { labels } = await sluice.json(['train', 'topics', file, '--dataset', 'Mizzou']);
    expect(labels).toMatchObject([
      { label: 'FARMING', items: 5, recall: expect.any(Number), kappa: expect.any(Number) },
      { label: 'other', items: 4 },
    ]);
    await sluice.json(['reprocess', '--dataset', 'Mizzou', '--from', 'labels']);
    expect(await found('dataset=Mizzou&label=farming')).toEqual([farm]);
    expect(await get(`/${game}`)).toMatchObject({
      primaryLabel: 'Sports',
      datasetLabels: { Mizzou: 'other' },
    });
    expect((await get('?dataset=Nonprofits&label=farming')).status).toBe(400);
  });

  it('finds a story a new origin when its own is deleted', async () => {
    await sluice.sql('UPDATE fingerprint_bands SET article_id = $1 WHERE article_id = ANY($2)', [
      origin,
      [late, early],
    ]);
    await sluice.sql('DELETE FROM articles WHERE id = $1', [origin]);
    await processAll();
    const [next] = await storeArticles(sluice.sql, 'Mizzou', [story('ledger', 20, 'Bill passes', BILL)]);
    await processAll();
    expect(await found(`story=${early}&duplicate=true`)).toEqual([late, next]);
    expect(await get(`/${early}`)).toMatchObject({
      originality: 'reprint',
      originName: 'Ozark Lantern',
      duplicateOf: null,
    });
  });
});
