// Stores that a release wrote must open whole in every later one. write-stores.js makes them.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startEspnSimulator } from '../../apps/simulator/src/index.js';
import { ROOT } from '../support/cli.js';
import { createDeployment, hasServers, scratchFolder } from '../support/deployment.js';

const STORES = path.join(ROOT, 'test/compatibility/stores');
const unpack = (folder, file) => brotliDecompressSync(readFileSync(path.join(folder, file)));

/** These held only counts of other tables' rows, which are now counted when they are read. */
const COUNTS = ['link_counts', 'link_changes', 'member_changes'];

const WAYS = {
  'an embedded folder': async (folder) => {
    const sluice = await createDeployment('embedded');
    sluice.env.SLUICE_DATA_DIR = scratchFolder();
    execFileSync('tar', ['-x', '--no-same-owner'], {
      cwd: sluice.env.SLUICE_DATA_DIR,
      input: unpack(folder, 'embedded.tar.br'),
    });
    return sluice;
  },
  ...(hasServers && {
    'a PostgreSQL database': async (folder) => {
      const sluice = await createDeployment('deployed');
      await sluice.sql(String(unpack(folder, 'postgres.sql.br')));
      return sluice;
    },
    'a backup': async (folder) => {
      const sluice = await createDeployment('deployed');
      await sluice.json(['restore', path.join(folder, 'store.sluice-backup')]);
      return sluice;
    },
  }),
};

/** Each table's columns and rows, as the release saved them. */
function savedTables(folder) {
  const tables = [];
  for (const line of String(gunzipSync(readFileSync(path.join(folder, 'store.sluice-backup'))))
    .trim()
    .split('\n')) {
    const entry = JSON.parse(line);
    if (entry.table) tables.push({ ...entry.table, rows: [] });
    else if (Array.isArray(entry)) tables.at(-1).rows.push(entry);
  }
  return tables;
}

describe.each(readdirSync(STORES))('a store of %s', (format) => {
  const folder = path.join(STORES, format);
  const tables = savedTables(folder);
  const savedCount = (table) => tables.find(({ name }) => name === table).rows.length;

  describe.each(Object.keys(WAYS))('as %s', (way) => {
    let sluice;
    const count = async (from) => (await sluice.sql(`SELECT count(*) FROM ${from}`))[0].count;
    beforeAll(async () => {
      sluice = await WAYS[way](folder);
      // The API migrates the store and does no work. It also keeps an embedded one open for the queries.
      await sluice.up('provider-api');
    });
    afterAll(() => sluice?.close());

    it('keeps every value of every row', async () => {
      expect(savedCount('plays') * savedCount('articles') * savedCount('inbox')).toBeGreaterThan(0);
      // The message tables turn over as soon as a process runs; the unfinished season below needs their rows.
      for (const { name, columns, rows } of tables.filter(
        ({ name }) => !['outbox', 'inbox', ...COUNTS].includes(name),
      )) {
        // These are digests of the text. A migration fills the first where it was missing, and drops the second.
        // `is_unread` has become the link's `needs_deriving`.
        const isKept = (_, at) => !['opening_hash', 'pairs', 'is_unread'].includes(columns[at].name);
        const values = columns.filter(isKept).map((column) => `"${column.name}"::text`);
        const stored = await sluice.sql(`SELECT to_json(ARRAY[${values}]) AS row FROM ${name}`);
        const kept = new Set(stored.map(({ row }) => JSON.stringify(row)));
        const lost = rows.filter((row) => !kept.has(JSON.stringify(row.filter(isKept))));
        expect(lost.slice(0, 1), name).toEqual([]);
      }
    });

    it('finishes the news that was waiting, with the model that it had trained', async () => {
      const [{ version }] = await sluice.sql('SELECT version FROM topic_models WHERE is_active');
      const waiting = await count(`articles WHERE status = 'extracted'`);
      expect(waiting).toBeGreaterThan(0);
      await sluice.json(['process', '--until-idle']);
      expect(await count(`articles WHERE label_model_version = '${version}'`)).toBeGreaterThanOrEqual(
        waiting,
      );
      expect(await count(`articles WHERE analyzed_at IS NULL`)).toBe(0);
      expect(await count(`articles WHERE originality IS NULL OR locality IS NULL`)).toBe(0);
      expect(await count('article_authors')).toBe(savedCount('articles'));
      expect(await count('articles')).toBe(savedCount('articles'));
    });

    it('rebuilds its season, and finishes the one that a kill had cut short', async ({ onTestFinished }) => {
      await sluice.json(['rebuild']);
      expect(await count('plays')).toBe(savedCount('plays'));
      const espn = await startEspnSimulator({ size: { teams: 4, games: 6, venues: 5, athletes: 12 } });
      onTestFinished(() => espn.close());
      await sluice.sql('UPDATE espn_origin SET origin = $1', [espn.url]);
      const env = { ESPN_BASE_URL: espn.url, ESPN_REQUESTS_PER_SECOND: '2000' };
      const { code, stderr } = await sluice.run(['source', '2022', '--sport', 'FootballNfl', '--wait'], {
        env,
      });
      expect(code, stderr).toBe(0);
      expect(await count(`sourcing_runs WHERE state = 'completed'`)).toBe(2);
    });
  });
});

it.runIf(hasServers)(
  "turns a release's corrections into decisions that stand and can be undone",
  async ({ onTestFinished }) => {
    const sluice = await WAYS['a PostgreSQL database'](path.join(STORES, 'format-2'));
    onTestFinished(() => sluice.close());
    const [{ id }] = await sluice.sql(
      `UPDATE public.articles SET corrected_originality = 'wire', originality = 'wire', is_wire = true
     WHERE id = (SELECT min(id) FROM public.articles WHERE model_originality = 'original') RETURNING id`,
    );
    await sluice.up('provider-api');
    const route = `/api/articles/${id}/decision`;
    const placed = await sluice.api('PUT', route, { question: 'locality', answer: 'none' });
    expect(placed.body).toMatchObject({ originality: 'wire', locality: null });
    expect(placed.body.decisions).toContainEqual(
      expect.objectContaining({ question: 'originality', answer: 'wire', people: [] }),
    );
    expect((await sluice.api('DELETE', `${route}?question=originality`)).body).toMatchObject({
      originality: 'original',
      isWire: false,
    });
  },
);
