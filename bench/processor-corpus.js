// Generated articles for the benchmarks, and a quick way to fill a store with them.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { modelPath, seededRandom, VECTORS_FILE } from '../dist/libs/news/src/analysis/index.js';
import { storeArticles } from '../test/news/articles/stored-articles.js';

const PARAGRAPHS = 15;

const table = gunzipSync(readFileSync(modelPath(VECTORS_FILE)));
const words = table.toString('utf8', 0, table.indexOf('\n')).split(' ', 50_000);

/** About 600 words in Zipf's proportions, with 45 names and the outlet's boilerplate. */
export function generatedArticle(seed, outlets = 150) {
  const random = seededRandom(seed);
  const word = () => words[Math.floor(words.length ** random()) - 1];
  const phrase = (length) => Array.from({ length }, word).join(' ');
  const name = () =>
    words[5000 + Math.floor(random() * 20_000)].replace(/./, (letter) => letter.toUpperCase());
  const paragraph = () =>
    `The ${phrase(14)} in ${name()} ${phrase(4)}, said ${name()} ${name()}. A ${phrase(13)} ${name()}.`;
  const outlet = seed % outlets;
  return {
    url: `http://outlet-${outlet}.test/news/${seed}`,
    title: phrase(9),
    text: [
      `Mayor Jane Miller spoke of item ${seed}.`,
      ...Array.from({ length: PARAGRAPHS }, paragraph),
      `Subscribe to outlet ${outlet}.`,
    ].join('\n\n'),
    publishedAt: new Date(Date.UTC(2025, 0, 1) + random() * 365 * 86_400_000),
    html: '',
  };
}

/** Copies the processed articles, with all that the processor keeps about them, until there are `total`. */
export async function multiplyArticles(sql, total) {
  const [{ count, step }] = await sql('SELECT count(*), max(id) AS step FROM articles');
  const copy = async (table, changes, key, [first, last]) => {
    const columns = await sql(
      'SELECT column_name AS name FROM information_schema.columns WHERE table_name = $1',
      [table],
    );
    await sql(
      // The copies are sound, and checking their foreign keys would double the time.
      `SET LOCAL session_replication_role = replica;
       INSERT INTO ${table} (${columns.map(({ name }) => `"${name}"`)}) SELECT ${columns.map(({ name }) => changes[name] ?? `"${name}"`)}
       FROM generate_series(${first * step}::bigint, ${last * step}, ${step}) shift, ${table} WHERE ${key} <= ${step} ORDER BY shift, ${key}`,
    );
  };
  const shifted = (...names) => Object.fromEntries(names.map((name) => [name, `${name} + shift`]));
  const ofArticle = shifted('article_id');
  const [{ definition }] = await sql(
    `SELECT pg_get_indexdef('article_search_words'::regclass) AS definition`,
  );
  await sql('DROP INDEX article_search_words');
  const copies = [1, Math.ceil(total / count) - 1];
  await copy('candidate_links', { ...shifted('id'), url_key: `url_key || '-' || shift` }, 'id', copies);
  await copy('dataset_links', shifted('candidate_link_id'), 'candidate_link_id', copies);
  const published_at = `timestamptz '2025-01-01' + random() * interval '365 days'`;
  await copy('articles', { ...shifted('id', 'candidate_link_id'), published_at }, 'id', copies);
  for (const table of ['article_search', 'article_entities', 'article_fingerprints', 'article_authors'])
    await copy(table, ofArticle, 'article_id', copies);
  await copy('fingerprint_bands', { ...ofArticle, band: 'band # shift' }, 'article_id', copies);
  await copy('site_paragraphs', { hash: 'hash # shift' }, 'stories', copies);
  await sql(`SET maintenance_work_mem = '256MB'; ${definition}`);
  for (const table of ['articles', 'candidate_links']) {
    await sql(`SELECT setval(pg_get_serial_sequence('${table}', 'id'), max(id)) FROM ${table}`);
  }
  await sql('VACUUM ANALYZE');
}

/** Spreads the outlets over some Missouri towns, and gives each article one of its outlet's five authors. */
export async function placeOutlets(sql) {
  const towns = ['Rolla', 'Joplin', 'Columbia', 'Kirksville', 'Sedalia', 'Hannibal', 'Sikeston', 'Maryville'];
  await sql(`UPDATE sources SET state = 'MO', city = ($1::text[])[1 + id % $2]`, [towns, towns.length]);
  await sql(
    `UPDATE articles SET authors = ARRAY['Jane ' || chr(65 + (id / 150 % 5)::int) || 'oe'] WHERE status = 'extracted'`,
  );
}

/** Gives a new store a dataset of 500 processed articles, from outlets that have places. */
export async function fillDataset(sluice, slug) {
  await sluice.json(['migrate']);
  await storeArticles(
    sluice.sql,
    slug,
    Array.from({ length: 500 }, (_, seed) => generatedArticle(seed)),
  );
  await sluice.sql(
    'INSERT INTO dataset_sources (dataset_id, source_id) SELECT d.id, s.id FROM datasets d, sources s',
  );
  await placeOutlets(sluice.sql);
  await sluice.json(['process', '--until-idle']);
}
