import { readOutletList } from '@sluice/news/outlets';
import { parse } from 'csv-parse/sync';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT, sluice } from '../support/cli.js';

const NEWS = path.join(ROOT, '../shared/news');
const filesIn = (folder) => readdirSync(path.join(NEWS, folder)).map((name) => path.join(NEWS, folder, name));

async function inspect(args, input?) {
  const { stdout } = await sluice(['inspect', ...args, '--json'], { input });
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

it('inspect gives each input its line, and goes on after one that cannot be read', async () => {
  expect(await inspect(['url'], 'no url\r\n\r\ndaily.example/2024/05/01/fair-opens/\n')).toMatchObject([
    { url: 'no url', error: 'not an http or https URL of up to 2000 characters' },
    { url: 'daily.example/2024/05/01/fair-opens/', isArticle: true },
  ]);
});

describe.runIf(existsSync(NEWS))('the real files in ../shared/news', () => {
  it('has every feed read in full', async () => {
    const feeds = await inspect(['feed', ...filesIn('feeds')]);
    expect(
      Object.fromEntries(feeds.map(({ file, links }) => [path.parse(file).name, links.length])),
    ).toMatchObject({
      'content-encoded': 7,
      craigslist: 25,
      encoding: 40,
      feedburner: 25,
      guardian: 55,
      'gulp-atom': 10,
      heise: 15,
      heraldsun: 2,
      'reddit-atom': 24,
      'rss-1': 69,
      uolNoticias: 15,
    });
    // This one names its encoding only in an HTTP header, which a saved file lacks.
    const garbled = feeds.filter((feed) => JSON.stringify(feed).includes('\uFFFD'));
    expect(garbled.map(({ file }) => path.parse(file).name)).toEqual(['uolNoticias']);
  });

  it('has every sitemap read', async () => {
    const sitemaps = await inspect(['sitemap', ...filesIn('sitemaps')]);
    expect(sitemaps).toHaveLength(filesIn('sitemaps').length);
    expect(sitemaps.filter(({ links, sitemaps }) => !links?.length && !sitemaps?.length)).toEqual([]);
  });

  it('has articles told from other pages, and none lost', async () => {
    const rows = parse(readFileSync(path.join(NEWS, 'urls.csv')), { columns: true });
    const verdicts = await inspect(['url'], rows.map(({ url }) => url).join('\n'));
    const right = rows.filter((row, index) => String(verdicts[index].isArticle) === row.is_article);
    expect(right.length / rows.length).toBeGreaterThanOrEqual(0.9);
    expect(rows.filter((row, index) => row.is_article === 'true' && !verdicts[index].wouldFetch)).toEqual([]);
  });

  it('has the source list read', async () => {
    const { sources, skipped, articleUrls } = await readOutletList(
      readFileSync(path.join(NEWS, 'sources.csv')),
    );
    expect([sources.length, skipped.length, articleUrls.length]).toEqual([157, 110, 0]);
  });
});
