// Collects a year of one simulated WordPress outlet, checks every article, and counts the requests.
// usage: node bench/wordpress-year.js [--stories 3000] [--pages-only]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { NewsSimulator } from '../dist/apps/simulator/src/index.js';
import { dayInZone } from '../dist/libs/platform/src/text/index.js';
import { printTable, withDeployment } from './measure.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: {
    stories: { type: 'string', default: '3000' },
    'pages-only': { type: 'boolean', default: false },
  },
});
const env = { INTER_REQUEST_MIN: '0.05', INTER_REQUEST_MAX: '0.05', BATCH_SLEEP_SECONDS: '0' };

async function collect(sluice, news) {
  const since = new Date(Date.now() - 367 * 86_400_000).toISOString().slice(0, 10);
  await sluice.json(['dataset', 'import', 'Year', '-'], { input: news.sourceList() });
  await sluice.json(['dataset', 'set', 'Year', '--pages-only', String(options['pages-only'])]);
  await sluice.json(['discover-urls', '--dataset', 'Year', '--since', since], { env });
  await sluice.json(['extract', '--dataset', 'Year'], { env });
  const articles = await sluice.sql(
    'SELECT url, title, authors, published_on::text AS day, text FROM articles',
  );
  const byUrl = new Map(articles.map((article) => [article.url, article]));
  for (const { url, title, author, publishedAt, text } of news.truth()) {
    const { text: stored, ...fields } = byUrl.get(url) ?? {};
    assert.deepEqual(fields, {
      url,
      title,
      authors: [author],
      day: dayInZone(publishedAt, 'America/Chicago'),
    });
    assert.ok(stored.includes(text), url);
  }
  const pages = news.requests.filter(({ isArticle }) => isArticle).length;
  printTable([
    { 'right articles': articles.length, requests: news.requests.length, 'of them for pages': pages },
  ]);
}

await withServers(async () => {
  const news = await NewsSimulator.start({
    outlets: 1,
    styles: ['wordpress-api'],
    articles: Number(options.stories),
    days: 365,
  });
  try {
    await withDeployment((sluice) => collect(sluice, news));
  } finally {
    await news.close();
  }
});
