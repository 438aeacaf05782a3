import { gzipSync } from 'node:zlib';
import { seededRandom } from '../../../dist/libs/news/src/analysis/index.js';

const WORDS = (
  'the people said that they would meet again next week to talk about what happens now and whether more time is ' +
  'needed because several neighbors have asked questions while others want quick answers before winter arrives'
).split(' ');

/** A paragraph that no other seed gives. */
export function filler(seed, words = 60) {
  const random = seededRandom(seed);
  return `Then ${Array.from({ length: words }, () => WORDS[Math.floor(random() * WORDS.length)]).join(' ')}.`;
}

function pageOf({ title, text }) {
  const body = text.split('\n\n').map((paragraph) => `<p>${paragraph}</p>`);
  return `<html lang="en"><title>${title}</title><body><article><h1>${title}</h1>${body.join('')}</article></body></html>`;
}

/** Stores `{ url, title, text, publishedAt?, html? }` articles as extraction leaves them, and gives their ids. */
export async function storeArticles(sql, dataset, articles) {
  const rows = articles.map((article) => ({
    ...article,
    host: new URL(article.url).host,
    html: gzipSync(article.html ?? pageOf(article)).toString('base64'),
  }));
  const stored = await sql(
    `WITH given AS (
       SELECT * FROM json_to_recordset($2) r (url text, host text, title text, text text, "publishedAt" timestamptz, html text)),
     dataset AS (INSERT INTO datasets (slug, cron) VALUES ($1, NULL) ON CONFLICT (lower(slug)) DO UPDATE SET cron = NULL RETURNING id),
     outlets AS (INSERT INTO sources (host, home_url) SELECT DISTINCT host, 'http://' || host FROM given ON CONFLICT DO NOTHING),
     links AS (
       INSERT INTO candidate_links (url, url_key, source, fetch_host, status)
       SELECT url, url, host, host, 'extracted' FROM given RETURNING id, url),
     joined AS (INSERT INTO dataset_links (dataset_id, candidate_link_id) SELECT dataset.id, links.id FROM dataset, links)
     INSERT INTO articles (candidate_link_id, source, url, title, text, published_at, html)
     SELECT links.id, host, url, title, text, "publishedAt", decode(html, 'base64') FROM links JOIN given USING (url)
     ORDER BY links.id RETURNING id`,
    [dataset, JSON.stringify(rows)],
  );
  return stored.map(({ id }) => id);
}

/** Unrelated stories over a few outlets, each ending in its outlet's plea. */
export function manyArticles(count, firstSeed = 0) {
  return Array.from({ length: count }, (_, index) => {
    const seed = firstSeed + index;
    return {
      url: `http://outlet-${seed % 5}.test/news/${seed}`,
      title: `Council meets, part ${seed}`,
      text: `Mayor Jane Miller spoke. ${filler(seed)}\n\n${filler(-seed - 1)}\n\nSubscribe to outlet ${seed % 5} today.`,
    };
  });
}
