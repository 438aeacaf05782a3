// Times the finding of places as the articles, the names in one article and the outlets grow tenfold.
// usage: node bench/places.js [--articles 4000]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import {
  allCounties,
  EntityModel,
  geographyOf,
  locateOutlet,
  NameList,
  seededRandom,
} from '../dist/libs/news/src/analysis/index.js';
import { filler, storeArticles } from '../test/news/articles/stored-articles.js';
import { serverClock } from './cpu-time.js';
import { compareSizes, followGrowth } from './growth.js';
import { cpuSeconds, withDeployment } from './measure.js';
import { placeOutlets } from './processor-corpus.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({ options: { articles: { type: 'string', default: '4000' } } });
const ARTICLES = Number(options.articles);
const PARAGRAPHS = 10;
const TOWNS = [
  'Springfield',
  'Columbia',
  'Rolla',
  'Salem',
  'Lebanon',
  'Joplin',
  'Clinton',
  'Chicago',
  'Troy',
];
const COUNTIES = [...allCounties().values()];
const random = seededRandom(1);
const pick = (items) => items[Math.floor(random() * items.length)];

/** Most of these towns' names are in many states, so each must be resolved by the others. */
function story(paragraphs) {
  const paragraph = () =>
    `Crews from ${pick(TOWNS)} drove through ${pick(COUNTIES).name} to ${pick(TOWNS)}. ${filler(Math.floor(1e9 * random()), 40)}`;
  return { title: 'Crews help out', text: Array.from({ length: paragraphs }, paragraph).join('\n\n') };
}

function timed(items, work) {
  const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return { items, ms: performance.now() - startedAt, cpuMs: (user + system) / 1000 };
}

function timeMentions(paragraphs, articles) {
  const [model, outlet] = [EntityModel.bundled(), locateOutlet({ city: 'Rolla', state: 'MO' })];
  const read = Array.from({ length: articles }, () => story(paragraphs)).map((article) => [
    article,
    model.recognize(article.text, new NameList([])),
  ]);
  const names = read.reduce((sum, [, entities]) => sum + entities.length, 0);
  return timed(names, () => read.forEach(([article, entities]) => geographyOf(article, entities, outlet)));
}

function timeOutlets(count) {
  const listed = Array.from({ length: count }, () => pick(COUNTIES)).map(({ name, state }) => ({
    city: pick(TOWNS),
    county: name,
    state,
  }));
  return timed(count, () => listed.forEach((outlet) => locateOutlet(outlet)));
}

async function timeArticles(sluice) {
  const { sql } = sluice;
  const articles = Array.from({ length: ARTICLES }, (_, seed) => ({
    ...story(PARAGRAPHS),
    url: `http://outlet-${seed % 150}.test/news/${seed}`,
    html: '',
  }));
  await storeArticles(sql, 'Large', articles);
  await placeOutlets(sql);
  await sql(`UPDATE articles SET status = 'cleaned';
    INSERT INTO article_tasks (article_id, step, dataset) SELECT id, 'entities', 'Large' FROM articles`);
  const serverMs = await serverClock(sql);
  const { child } = await sluice.up('article-processor', { env: { ENABLE_CLEANING: 'false' } });
  await followGrowth(
    'articles in the store',
    ARTICLES,
    async () => ARTICLES - (await sql('SELECT count(*) FROM article_tasks WHERE failure IS NULL'))[0].count,
    () => serverMs() + 1000 * cpuSeconds(child.pid),
  );
  const [{ placed }] = await sql('SELECT count(place_name) AS placed FROM articles');
  assert.ok(placed > ARTICLES / 2, 'few articles were placed');
}

const NOTHING = { items: 0, ms: 0, cpuMs: 0 };
// These load the gazetteer, and warm the code up.
timeMentions(PARAGRAPHS, 200);
timeOutlets(1500);
compareSizes('names in an article', [
  NOTHING,
  timeMentions(PARAGRAPHS, 400),
  timeMentions(10 * PARAGRAPHS, 40),
]);
compareSizes('outlets', [NOTHING, timeOutlets(1500), timeOutlets(15_000)]);
await withServers(() => withDeployment(timeArticles));
