import { expect, it } from 'vitest';
import { reportDataset } from '../../dist/libs/news/src/links/index.js';
import { useNewsHandlers } from './in-process.js';
import { fetchedTwice, startOutlets } from './support.js';

const startHandlers = useNewsHandlers();

it('discovers, verifies and extracts each story once, and counts the links of each dataset', async () => {
  const news = await startOutlets({ outlets: 2, articles: 3, oddPages: true });
  const sluice = await startHandlers();
  const both = await sluice.importList(news.sourceList());
  expect(await sluice.discover(both)).toMatchObject({ discovered: 22 });
  expect(await sluice.extract(both)).toMatchObject({ extracted: 8 });

  const articles = await sluice.articles(both);
  for (const { title, author, publishedAt, text } of news.truth().filter(({ isReadable }) => isReadable))
    expect(articles.find((article) => article.title === title)).toMatchObject({
      authors: [author],
      published_at: publishedAt,
      text: expect.stringContaining(text),
    });

  const one = await sluice.importList(news.sourceList(news.sites.slice(0, 1)));
  await sluice.discover(one);
  expect(await sluice.extract(one)).toMatchObject({ extracted: 0 });
  expect(fetchedTwice(news)).toEqual([]);

  await sluice.sql(`UPDATE articles SET status = 'cleaned' WHERE source = $1`, [news.sites[1].host]);
  const report = async (slug) => reportDataset(sluice.database, await sluice.dataset(slug));
  expect(await report(both)).toMatchObject({
    funnel: { discovered: 22, extracted: 8, cleaned: 4, analyzed: 0 },
    links: { extracted: 8, paywalled: 4, 404: 4, not_article: 6, article: 0 },
  });
  expect(await report(one)).toMatchObject({ funnel: { discovered: 11, extracted: 4, cleaned: 0 } });
});
