import { connectDatabase, knownMigrations, applyMigrations } from '@sluice/platform/database';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startEspnSimulator } from '../../../dist/apps/simulator/src/index.js';
import { storeOf } from '../database/stores.js';
import { createDeployment, hasServers, MODES, scratchFolder } from '../../support/deployment.js';
import { until } from '../../support/until.js';
import { SCHEMAS } from '../../../apps/cli/src/schemas.js';

const ODD_VALUES = `
  CREATE TABLE "my ""notes""" (id serial, text text, bytes bytea, list text[], data jsonb, ratio float8, code char(3), at timestamptz);
  INSERT INTO "my ""notes""" (text, bytes, list, data, ratio, code, at) VALUES
    (E'a\\n\\\\ "é" \\u2028 😀', '\\x00ff', ARRAY['NULL', NULL, '{a,"b"}'], 'null', 0.1::float8 + 0.2, 'abc', '2024-09-01 23:30:00.123456Z'),
    ('NULL', '', '{}', '{"n": 12345678901234567890}', 'NaN', NULL, 'infinity'),
    (repeat('long ', 600000), NULL, NULL, NULL, NULL, NULL, NULL);
  INSERT INTO datasets (slug) VALUES ('Mizzou'), ('Lehigh')`;

const OWN_WORK = `
  CREATE SCHEMA study;
  CREATE TYPE study.mood AS ENUM ('calm', 'it''s tense');
  CREATE FUNCTION study.twice(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 2 * $1';
  CREATE TABLE study.codes (
    id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, double int GENERATED ALWAYS AS (study.twice(n)) STORED,
    n int NOT NULL CHECK (n > 0), mood study.mood DEFAULT 'calm', price numeric(5, 2), dataset_id int REFERENCES datasets);
  INSERT INTO study.codes (n, mood, price, dataset_id) VALUES (21, 'it''s tense', 1.5, 2);
  CREATE UNIQUE INDEX one_code ON study.codes (n);
  CREATE MATERIALIZED VIEW study.totals AS SELECT sum(double)::int AS total FROM study.codes;
  CREATE VIEW answer AS SELECT total FROM study.totals;
  COMMENT ON VIEW answer IS 'The sum';
  ALTER TABLE datasets ADD shout text GENERATED ALWAYS AS (upper(slug)) STORED`;

const entriesOf = (file) =>
  gunzipSync(readFileSync(file))
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A backup's rows by table, in one order and without the header's time. */
function contentOf(file) {
  const tables = {};
  let rows;
  for (const entry of entriesOf(file)) {
    if (entry.table) rows = tables[entry.table.name] = [];
    else if (Array.isArray(entry)) rows.push(JSON.stringify(entry));
  }
  return Object.fromEntries(Object.entries(tables).map(([name, lines]) => [name, lines.sort()]));
}

describe('sluice backup and restore', () => {
  const folder = scratchFolder();
  const backup = path.join(folder, 'laptop.backup');
  const deployments = [];
  let espn, laptop;
  const deploy = async (mode) => {
    deployments.push(
      await createDeployment(mode, { ESPN_BASE_URL: espn.url, ESPN_REQUESTS_PER_SECOND: '1000', TZ: 'UTC' }),
    );
    return deployments.at(-1);
  };
  const written = (name, bytes) => (writeFileSync(path.join(folder, name), bytes), path.join(folder, name));
  const edited = (name, edit) =>
    written(
      name,
      gzipSync(
        edit(entriesOf(backup))
          .map((entry) => `${JSON.stringify(entry)}\n`)
          .join(''),
      ),
    );

  // The backup is taken in the middle of a season, while the services write.
  beforeAll(async () => {
    espn = await startEspnSimulator({ size: 'small' });
    laptop = await deploy('embedded');
    const up = await laptop.up(undefined, { env: { ESPN_REQUESTS_PER_SECOND: '4' } });
    await laptop.sql(ODD_VALUES);
    await laptop.sql(OWN_WORK);
    await laptop.api('POST', '/api/sourcing/historical/seasons', {
      sport: 'FootballNcaa',
      sourceDataProvider: 'Espn',
      seasonYear: 2023,
    });
    await until(async () => (await laptop.sql('SELECT FROM venues')).length > 0);
    await laptop.json(['backup', backup]);
    await up.stop();
  });
  afterAll(() => Promise.all([espn?.close(), ...deployments.map((deployment) => deployment.close())]));

  it.each(MODES)('moves every row into an empty %s store, where the season carries on', async (mode) => {
    const target = await deploy(mode);
    const again = path.join(folder, `${mode}.backup`);
    expect((await target.json(['restore', backup])).rows).toBeGreaterThan(10);
    await target.json(['backup', again]);
    expect(contentOf(again)).toEqual(contentOf(backup));
    expect(contentOf(backup).contests.length).toBeLessThan(
      espn.truth('FootballNcaa', 2023, 'Fbs').games.length,
    );

    await target.up();
    expect(await target.sql(`INSERT INTO datasets (slug) VALUES ('New') RETURNING id`)).toEqual([{ id: 3 }]);
    await expect(target.sql('INSERT INTO dataset_sources VALUES (1, 99)')).rejects.toThrow(/foreign key/);
    expect(await target.sql(`SELECT bytes, list, ratio, code FROM "my ""notes""" WHERE id = 1`)).toEqual([
      { bytes: Buffer.from([0, 255]), list: ['NULL', null, '{a,"b"}'], ratio: 0.1 + 0.2, code: 'abc' },
    ]);
    await target.sql('INSERT INTO study.codes (n) VALUES (4)');
    expect(
      await target.sql(
        'SELECT id, double, mood, price, shout FROM study.codes LEFT JOIN (SELECT id AS dataset_id, shout FROM datasets) d USING (dataset_id) ORDER BY id',
      ),
    ).toEqual([
      { id: 1, double: 42, mood: "it's tense", price: '1.50', shout: 'LEHIGH' },
      { id: 2, double: 8, mood: 'calm', price: null, shout: null },
    ]);
    expect(await target.sql(`SELECT total, obj_description('answer'::regclass) AS note FROM answer`)).toEqual(
      [{ total: 42, note: 'The sum' }],
    );
    await expect(target.sql('INSERT INTO study.codes (n) VALUES (4)')).rejects.toThrow(/one_code/);
    await expect(target.sql('INSERT INTO study.codes (n) VALUES (0)')).rejects.toThrow(/check constraint/);
    await until(
      async () => (await target.sql('SELECT FROM sourcing_runs WHERE completed_at IS NOT NULL')).length > 0,
    );
    expect(await target.sql('SELECT FROM contests')).toHaveLength(
      espn.truth('FootballNcaa', 2023, 'Fbs').games.length,
    );
    await target.close();
    deployments.pop();
  });

  it('keeps the file private, and does not replace one unasked', async () => {
    expect(statSync(backup).mode & 0o777).toBe(0o600);
    expect(await laptop.run(['backup', backup])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--force'),
    });
  });

  it('names what it cannot hold, and fails unless told to leave it out', async () => {
    const store = await deploy(MODES.at(-1));
    await store.json(['sql', 'CREATE DOMAIN year AS int; CREATE TABLE parts (n int) PARTITION BY LIST (n)']);
    const file = path.join(folder, 'partly.backup');
    expect(await store.run(['backup', file])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('cannot hold table parts; type year.'),
    });
    expect(existsSync(file)).toBe(false);
    expect((await store.json(['backup', file, '--incomplete'])).leftOut).toEqual([
      'table parts',
      'type year',
    ]);
  });

  it('leaves no file when it is interrupted', async () => {
    const store = await deploy(MODES.at(-1));
    await store.json(['sql', 'CREATE TABLE bulk AS SELECT md5(n::text) FROM generate_series(1, 300000) n']);
    const target = scratchFolder();
    const saving = store.spawn(['backup', target]);
    await until(() => readdirSync(target).length > 0, { everyMs: 5 });
    expect((await saving.stop('SIGINT')).code).toBe('SIGINT');
    expect(readdirSync(target)).toEqual([]);
  });

  it('refuses a store that is not empty', async () => {
    expect(await laptop.run(['restore', backup])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not empty'),
    });
  });

  it.each([
    ['cut short', () => written('cut', readFileSync(backup).subarray(0, -9)), /damaged or cut short/],
    [
      'missing a row',
      () => edited('row', (entries) => entries.toSpliced(entries.findIndex(Array.isArray), 1)),
      /rows are missing/,
    ],
    [
      'one endless line',
      () =>
        written(
          'endless',
          Buffer.concat([readFileSync(backup), ...Array(101).fill(gzipSync(Buffer.alloc(1e6, 'x')))]),
        ),
      /over the limit of 100 MB/,
    ],
    ['of another kind', () => written('text', 'slug,host\n'), /is not a Sluice backup/],
    [
      'of a later format',
      () => edited('format', ([header, ...rest]) => [{ ...header, formatVersion: 2 }, ...rest]),
      /newer Sluice/,
    ],
    ['absent', () => path.join(folder, 'absent'), /Cannot read .*absent/],
  ])('refuses a file that is %s, before it makes a store', async (_, makeFile, complaint) => {
    const env = { SLUICE_DATA_DIR: path.join(folder, 'never-made') };
    expect(await laptop.run(['restore', makeFile()], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(complaint),
    });
    expect(existsSync(env.SLUICE_DATA_DIR)).toBe(false);
  });

  it('changes nothing for a later schema, or when a row fails halfway', async () => {
    const target = await deploy(MODES.at(-1));
    const newer = edited('newer', ([header, ...rest]) => [
      { ...header, migrations: [...header.migrations, 'Later1'] },
      ...rest,
    ]);
    expect((await target.run(['restore', newer])).stderr).toContain('newer Sluice (migration Later1)');
    const spoilt = edited('spoilt', (entries) => {
      entries.findLast(Array.isArray).fill(null);
      return entries;
    });
    expect(await target.run(['restore', spoilt])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('nothing was changed'),
    });
    await target.json(['restore', backup]);
  });

  it.runIf(hasServers)("restores an earlier release's backup, and migrates it", async () => {
    const [old, target] = [await deploy('deployed'), await deploy('deployed')];
    const database = await connectDatabase(SCHEMAS, storeOf(old));
    await database.transaction((tx) => applyMigrations(database, tx, knownMigrations(database).slice(0, 1)));
    await database
      .query(`INSERT INTO host_paces (host) VALUES ('news.example')`)
      .finally(() => database.close());
    const { file } = await old.json(['backup', scratchFolder()]);
    expect(entriesOf(file)[0].migrations).toHaveLength(1);
    await target.json(['restore', file]);
    expect(await target.sql('SELECT host, links_in_batch FROM host_paces')).toEqual([
      { host: 'news.example', links_in_batch: 0 },
    ]);
  });
});
