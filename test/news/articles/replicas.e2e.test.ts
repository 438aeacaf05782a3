import { expect, it, onTestFinished } from 'vitest';
import { createDeployment, hasServers } from '../../support/deployment.js';
import { deadlocks, holdLock, stoppedWriters } from '../../support/held-lock.js';
import { until } from '../../support/until.js';
import { filler, storeArticles } from './stored-articles.js';

const STORIES = 16;
const CLEANING_ONLY = { env: { ENABLE_ML_ANALYSIS: 'false', ENABLE_ENTITY_EXTRACTION: 'false' } };
const clean = (sluice) => sluice.json(['process', '--until-idle'], CLEANING_ONLY);
const tablesOf = async ({ sql }) => ({
  articles: await sql(
    'SELECT id, text, duplicate_of, story_id, originality, origin_name FROM articles ORDER BY id',
  ),
  paragraphs: await sql('SELECT source, hash::text, stories, article_ids FROM site_paragraphs ORDER BY 1, 2'),
  search: await sql('SELECT * FROM article_search ORDER BY 1'),
});

/** Two outlets print the same stories, a batch each. Each is first with half of them. */
async function twoOutlets() {
  const sluice = await createDeployment('deployed');
  onTestFinished(() => sluice.close());
  await sluice.json(['migrate']);
  const articles = Array.from({ length: 2 * STORIES }, (_, index) => {
    const [story, outlet] = [index >> 1, index % 2];
    return {
      url: `http://outlet-${outlet}.test/news/${story}`,
      title: `Council meets, part ${story}`,
      text: `${filler(story, 120)}\n\nSubscribe to outlet ${outlet} today.`,
      publishedAt: new Date(Date.UTC(2025, 0, 1 + ((story + outlet) % 2))),
    };
  });
  await storeArticles(sluice.sql, 'Mizzou', articles);
  return sluice;
}

/** Both replicas stop with their texts cleaned and not yet committed, where they would join copies into stories. */
async function cleanTogether(sluice) {
  const release = await holdLock(sluice, 'article-stories');
  const replicas = Promise.all([clean(sluice), clean(sluice)]);
  await until(async () => (await stoppedWriters(sluice, 'article_search')) === 2);
  await release();
  await replicas;
  return tablesOf(sluice);
}

it.runIf(hasServers)('lets two replicas clean at once, with the tables that one would give', async () => {
  const [alone, shared] = await Promise.all([twoOutlets(), twoOutlets()]);
  await clean(alone);
  const expected = await tablesOf(alone);
  expect(expected.articles.filter((article) => article.duplicate_of)).toHaveLength(STORIES);
  expect(expected.articles.filter(({ text }) => text.includes('Subscribe'))).toEqual([]);
  expect(await cleanTogether(shared)).toEqual(expected);

  // Each replica now holds copies that the other must judge again.
  await shared.sql(`UPDATE articles SET status = 'extracted', model_originality = NULL`);
  expect(await cleanTogether(shared)).toEqual(expected);
  expect(await deadlocks(shared)).toBe(0);
});
