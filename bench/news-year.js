// Collects a year of ten outlets on the usual platforms, beside the peers, and counts the requests and the whole stories.
// usage: node bench/news-year.js [--stories PER_OUTLET]
import { parseArgs } from 'node:util';
import { CMS_STYLES } from '../dist/apps/simulator/src/news/cms-styles.js';
import { printTable, rounded, withDeployment } from './measure.js';
import { UNPACED, withOutlets } from './news-work.js';
import { PEERS, withPeer } from './peers/index.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({ options: { stories: { type: 'string', default: '1000' } } });

// Nationally 45% of papers are on WordPress, 22% on BLOX and 8% on Drupal. One of the five on WordPress has no API.
const STYLES = [
  ...Array(4).fill('wordpress-api'),
  'wordpress',
  'blox-days',
  'blox-days',
  'drupal',
  'broadcast',
  'broadcast',
];
const SECONDS_A_REQUEST = 10;

// Every outlet gets a whole sitemap, and the peers are told where it is.
for (const style of ['wordpress-api', 'drupal', 'broadcast'])
  CMS_STYLES[style].sitemap = CMS_STYLES.wordpress.sitemap;
const sitemapOf = ({ url, outlet }) => url + (outlet.style.sitemap?.path ?? '/tncms/sitemap/editorial.xml');

const lettersOf = (text) => (text ?? '').replace(/[^\p{L}\d]/gu, '');

async function rowOf(crawler, store, table, news) {
  const stored = new Map(
    (await store.sql(`SELECT url, text FROM ${table}`)).map(({ url, text }) => [url, lettersOf(text)]),
  );
  const truth = news.truth();
  const whole = truth.filter(({ url, text }) => stored.get(url)?.includes(lettersOf(text)));
  const hours = news.sites.map(
    (site) => (news.requests.filter(({ host }) => host === site.host).length * SECONDS_A_REQUEST) / 3600,
  );
  const row = {
    crawler,
    requests: news.requests.length,
    'hours, all outlets at once': rounded(Math.max(...hours), 1),
    'hours, an outlet on average': rounded(hours.reduce((sum, each) => sum + each) / hours.length, 1),
    'stories whole': rounded(whole.length / truth.length, 3),
  };
  news.requests.length = 0;
  return row;
}

async function collect(sluice, news) {
  const since = new Date(Date.now() - 367 * 86_400_000).toISOString().slice(0, 10);
  await sluice.json(['dataset', 'import', 'Year', '-'], { input: news.sourceList() });
  await sluice.json(['discover-urls', '--dataset', 'Year', '--since', since], { env: UNPACED });
  await sluice.json(['extract', '--dataset', 'Year'], { env: UNPACED });
  return rowOf('Sluice', sluice, 'articles', news);
}

const outlets = {
  outlets: STYLES.length,
  styles: STYLES,
  articles: Number(options.stories),
  days: 365,
  paddingKilobytes: 0,
};
await withServers(() =>
  withOutlets(outlets, async (news) => {
    const rows = [await withDeployment((sluice) => collect(sluice, news))];
    const sitemaps = news.sites.map(sitemapOf);
    for (const name of Object.keys(PEERS))
      rows.push(await withPeer(name, { sitemaps }, (store) => rowOf(name, store, 'peer_articles', news)));
    printTable(rows);
  }),
);
