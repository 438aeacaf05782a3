// The work that the news benchmarks share.
import assert from 'node:assert/strict';
import { NewsSimulator } from '../dist/apps/simulator/src/index.js';
import { until } from '../test/support/until.js';

export const USUAL = { outlets: 150, articles: 50, paddingKilobytes: 50 };

export const paceOf = (gapSeconds, restSeconds) => ({
  INTER_REQUEST_MIN: String(gapSeconds),
  INTER_REQUEST_MAX: String(gapSeconds),
  BATCH_SLEEP_SECONDS: String(restSeconds),
});
export const UNPACED = paceOf(0, 0);

export const patiently = (check) => until(check, { timeoutMs: 1_800_000, everyMs: 200 });

export async function withOutlets(options, use) {
  const news = await NewsSimulator.start({ ...USUAL, ...options });
  try {
    return await use(news);
  } finally {
    await news.close();
  }
}

/** Makes a dataset of the outlets and finds their links, unpaced. */
export async function discover(sluice, slug, news) {
  await sluice.json(['dataset', 'import', slug, '-'], { input: news.sourceList() });
  await sluice.json(['discover-urls', '--dataset', slug], { env: UNPACED });
}

export const articleRequests = (news) => news.requests.filter(({ isArticle }) => isArticle);

export const articleCount = (news) => news.sites.reduce((sum, site) => sum + site.outlet.pages.length, 0);

/** Waits until `table` has every story, and gives the seconds from the first request for one to the last row. */
export async function secondsToStoreAll(sluice, news, table = 'articles') {
  const total = articleCount(news);
  await patiently(() => articleRequests(news).length >= total);
  const lastAt = await patiently(async () => {
    const [{ count, last }] = await sluice.sql(`SELECT count(*), max(extracted_at) AS last FROM ${table}`);
    return count >= total && last;
  });
  return (lastAt - articleRequests(news)[0].at) / 1000;
}

export async function checkTexts(sluice, news) {
  const rows = await sluice.sql('SELECT url, text FROM articles');
  const textOf = new Map(rows.map(({ url, text }) => [url, text]));
  for (const { url, text } of news.truth()) assert.ok(textOf.get(url)?.includes(text), `${url} is not whole`);
}
