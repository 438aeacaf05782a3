import amqp from 'amqplib';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { createDeployment, hasServers, MODES, scratchFolder } from '../../support/deployment.js';
import { until } from '../../support/until.js';
import { filler, manyArticles, storeArticles } from './stored-articles.js';

let sluice;
const store = (dataset, articles) => storeArticles(sluice.sql, dataset, articles);
const processAll = (env = {}) => sluice.json(['process', '--until-idle'], { env });
const progress = async () =>
  (
    await sluice.sql(
      `SELECT count(cleaned_at) AS cleaned, count(primary_label) AS labeled, count(analyzed_at) AS analyzed FROM articles`,
    )
  )[0];
async function deploy(mode) {
  sluice = await createDeployment(mode);
  await sluice.json(['sql', 'SELECT 1']);
}
afterEach(() => sluice.close());

describe.each(MODES)('the processor, %s', (mode) => {
  beforeEach(() => deploy(mode));

  it('cleans, marks, labels and finds entities, and sets aside what breaks a step', async () => {
    const PLEA = 'Support the Herald: subscribe today.';
    const herald = (slug, title, text) => ({
      url: `http://herald.test/${slug}`,
      title,
      text: `${text}\n\n${PLEA}`,
    });
    const wire = `WASHINGTON (AP) — The Senate passed the bill. ${filler(1, 200)}`;
    const game =
      '😀 Coach Maria Lopez led the team to a playoff win with three touchdowns, then ate at Kirby’s.';
    const [first, second] = await store('Mizzou', [
      herald('sports/a', 'Quarterback wins it', game),
      herald('b', 'Senate votes', wire),
    ]);
    await sluice.sql(`UPDATE sources SET gazetteer = '[{"name": "kirby''s", "category": "landmark"}]'`);
    await processAll();
    const [opinion, copy, huge, nameless] = await store('Mizzou', [
      herald('opinion/c', 'We need answers', filler(2)),
      { url: 'http://courier.test/d', title: 'Bill passes', text: `${wire} A local line.` },
      { url: 'http://courier.test/e', title: 'Everything', text: 'word '.repeat(200_001) },
      { url: 'http://courier.test/obituaries/f', title: '', text: PLEA.toLowerCase() },
    ]);
    await processAll();

    const rows = new Map((await sluice.sql('SELECT * FROM articles')).map((row) => [row.id, row]));
    expect(rows.get(first)).toMatchObject({
      status: 'cleaned',
      text: game,
      original_text: `${game}\n\n${PLEA}`,
      primary_label: 'Sports',
      label_model_version: expect.stringMatching(/^topics-/),
      is_wire: false,
    });
    expect(rows.get(second)).toMatchObject({ text: wire, is_wire: true, duplicate_of: null });
    expect(rows.get(opinion)).toMatchObject({ text: filler(2), is_opinion: true, duplicate_of: null });
    expect(rows.get(copy)).toMatchObject({ wire_service: 'Associated Press', duplicate_of: second });
    expect(rows.get(nameless)).toMatchObject({ is_obituary: true, analyzed_at: expect.any(Date) });
    expect(rows.get(huge).status).toBe('extracted');
    expect(await sluice.sql('SELECT article_id, step, failure FROM article_tasks')).toEqual([
      {
        article_id: huge,
        step: 'cleaning',
        failure: 'The text is longer than the limit of 1000000 characters.',
      },
    ]);
    const entities = await sluice.sql(
      'SELECT * FROM article_entities WHERE article_id = ANY($1) ORDER BY start_offset',
      [[first, nameless]],
    );
    expect(
      entities.map((row) => [game.slice(row.start_offset, row.end_offset), row.category, row.gazetteer_name]),
    ).toEqual([
      ['Maria Lopez', 'person', null],
      ['Kirby’s', 'landmark', "kirby's"],
    ]);
  });

  it('carries on after kill -9, with every article done once', async () => {
    await store('Mizzou', manyArticles(200));
    await sluice.up('provider-api');
    const running = sluice.spawn(['process']);
    await until(async () => (await progress()).analyzed > 0, { everyMs: 10 });
    await running.stop('SIGKILL');
    await processAll();
    expect(await progress()).toEqual({ cleaned: 200, labeled: 200, analyzed: 200 });
    expect(await sluice.sql(`SELECT count(*) FROM article_entities WHERE text = 'Jane Miller'`)).toEqual([
      { count: 200 },
    ]);
    expect(await sluice.sql(`SELECT id FROM articles WHERE text LIKE '%Subscribe%'`)).toEqual([]);
  });
});

// These do not depend on the kind of store, so they run on the quicker one.
describe(`the processor, ${MODES.at(-1)} only`, () => {
  beforeEach(() => deploy(MODES.at(-1)));

  it('lets work wait while a step is off, and catches up', async () => {
    await store('Mizzou', manyArticles(3));
    const off = await sluice.run(['process', '--until-idle'], { env: { ENABLE_CLEANING: 'false' } });
    expect(off.stderr).toContain(
      'steps on: labels, entities. Off: discovery, verification, extraction, cleaning.',
    );
    expect(await progress()).toEqual({ cleaned: 0, labeled: 0, analyzed: 0 });
    const { steps } = await processAll({ ENABLE_ML_ANALYSIS: 'False', ENABLE_ENTITY_EXTRACTION: '0' });
    expect(steps).toContainEqual({ step: 'labels', done: 0, setAside: 0, waiting: 3 });
    expect(await progress()).toEqual({ cleaned: 3, labeled: 0, analyzed: 0 });
    await processAll({ ENABLE_ML_ANALYSIS: 'false' });
    expect(await progress()).toEqual({ cleaned: 3, labeled: 0, analyzed: 3 });
    await processAll();
    expect(await progress()).toEqual({ cleaned: 3, labeled: 3, analyzed: 3 });

    const refused = await sluice.run(['process'], { env: { ENABLE_DISCOVERY: 'maybe' } });
    expect([refused.code, refused.stderr]).toEqual([
      2,
      expect.stringContaining('ENABLE_DISCOVERY must be true or false'),
    ]);
  });

  it("does not keep a small dataset behind a large one's backlog", async () => {
    await store('Large', manyArticles(150));
    // On an outlet of Large's they would be analysed again, once Large had shown its boilerplate.
    const small = await store(
      'Small',
      manyArticles(3, 1000).map((article, i) => ({ ...article, url: `http://small.test/${i}` })),
    );
    await processAll();
    const [{ count }] = await sluice.sql(
      'SELECT count(*) FROM articles WHERE analyzed_at <= (SELECT max(analyzed_at) FROM articles WHERE id = ANY($1))',
      [small],
    );
    expect(count).toBeLessThan(50);
  });

  it('reprocesses from stored HTML, and opens no connection but to its own servers', async () => {
    const [mended, broken] = await store('Mizzou', [
      {
        url: 'http://herald.test/a',
        title: 'Fair opens',
        text: `By Jane Doe, Associated Press\n\n${filler(1)}\n\n${filler(2)}\n\n${filler(3)}`,
      },
      { url: 'http://herald.test/b', title: 'Gone', text: filler(4), html: '<html><body></body></html>' },
    ]);
    const [other] = await store('Lehigh', manyArticles(1));
    await sluice.sql(`UPDATE articles SET text = 'A worse extractor kept this.' WHERE id = $1`, [mended]);
    const env = { NODE_OPTIONS: `--import ${new URL('./log-connections.js', import.meta.url)}` };
    const first = await sluice.run(['process', '--until-idle'], { env });
    const textOf = async (id) =>
      (await sluice.sql('SELECT text, cleaned_at FROM articles WHERE id = $1', [id]))[0];
    const untouched = await textOf(other);

    const second = await sluice.run(['reprocess', '--dataset', 'mizzou', '--from', 'extraction', '--json'], {
      env,
    });
    expect(JSON.parse(second.stdout).steps.map(({ done, setAside }) => [done, setAside])).toEqual([
      [2, 0],
      [1, 0],
      [1, 0],
      [1, 0],
    ]);
    expect((await textOf(mended)).text).toContain(filler(3));
    expect(await sluice.sql('SELECT authors, wire_service FROM articles WHERE id = $1', [mended])).toEqual([
      { authors: ['Jane Doe'], wire_service: 'Associated Press' },
    ]);
    // Its page holds no story, so it is withdrawn, and the page is kept.
    expect(await textOf(broken)).toBeUndefined();
    expect(await sluice.sql('SELECT url, verdict FROM link_pages')).toEqual([
      { url: 'http://herald.test/b', verdict: 'no_story' },
    ]);
    expect(await textOf(other)).toEqual(untouched);

    const log = first.stderr + second.stderr;
    expect(log).toContain('watching connections in a worker thread');
    const ownServers = [sluice.env.DATABASE_URL, sluice.env.AMQP_URL]
      .filter(Boolean)
      .map((url) => new URL(url).host);
    expect(new Set(log.match(/(?<=^connecting to ).*/gm))).toEqual(new Set(ownServers));
  });

  it("trains on a researcher's file and corrections, and a running processor takes the new version up", async () => {
    const forecast = (word) => `Forecast calls for rain ${word}`;
    const [corrected] = await store('Mizzou', [
      { url: 'http://herald.test/a', title: forecast('now'), text: 'Take an umbrella.' },
    ]);
    await sluice.up(['provider-api', 'article-processor']);
    await sluice.api('PUT', `/api/articles/${corrected}/label`, { label: 'civic information' });
    const file = path.join(scratchFolder(), 'labels.csv');
    const rows = ['Monday', 'tonight', 'early', 'again', 'soon', 'today'].map(
      (word) => `${forecast(word)};CIVIC INFORMATION`,
    );
    writeFileSync(file, ['Our labels', 'Headline;Topic', ...rows, 'Sunny;Weather'].join('\r\n'));

    const trained = await sluice.json(['train', 'topics', file]);
    expect(trained).toMatchObject({
      rows: 6,
      corrections: 1,
      crossValidatedAccuracy: 1,
      bundledAccuracy: 0,
      skipped: [{ row: 9 }],
    });
    const labelled = async (slug) => {
      const [id] = await store('Mizzou', [
        { url: `http://herald.test/${slug}`, title: forecast('later'), text: 'Stay dry.' },
      ]);
      return until(async () => {
        const { body } = await sluice.api('GET', `/api/articles/${id}`);
        return body.modelLabel && body;
      });
    };
    expect(await labelled('b')).toMatchObject({
      primaryLabel: 'Civic information',
      modelVersion: trained.version,
    });
    await sluice.json(['train', 'versions', '--use', 'bundled']);
    expect(await labelled('c')).toMatchObject({ primaryLabel: 'Environment and Planning' });
  });

  it.skipIf(!hasServers)('shares the work among replicas, and announces each step once', async () => {
    const originals = manyArticles(100);
    const copies = originals.map((article, i) => ({ ...article, url: `http://copy-${i}.test/a` }));
    // Lehigh's come first, since a copy that is analysed before its origin arrives is analysed again.
    await store('Lehigh', originals);
    await store('Mizzou', copies);
    const connection = await amqp.connect(sluice.env.AMQP_URL);
    const channel = await connection.createChannel();
    await channel.assertExchange('sluice.events', 'topic', { durable: true });
    const { queue } = await channel.assertQueue('', { exclusive: true });
    await channel.bindQueue(queue, 'sluice.events', 'article.*.lehigh');
    const events = new Map();
    await channel.consume(
      queue,
      ({ fields, properties }) => events.set(properties.messageId, fields.routingKey),
      { noAck: true },
    );

    await Promise.all([processAll(), processAll(), processAll()]);
    await until(() => events.size >= 300);
    await connection.close();
    const counts = ['cleaned', 'labeled', 'analyzed'].map(
      (step) => [...events.values()].filter((key) => key === `article.${step}.lehigh`).length,
    );
    expect(counts).toEqual([100, 100, 100]);
    expect(await progress()).toEqual({ cleaned: 200, labeled: 200, analyzed: 200 });
    expect(await sluice.sql('SELECT count(duplicate_of) FROM articles')).toEqual([{ count: 100 }]);
  });
});
