// Times unpaced fetching, extracting and storing beside Crawlee, one process each, on the same pages.
// usage: node bench/news-unpaced.js [--articles PER_OUTLET] [--peer-concurrency 10]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { cpuSeconds, peakMegabytes, printTable, rounded, withDeployment } from './measure.js';
import {
  articleCount,
  checkTexts,
  discover,
  secondsToStoreAll,
  UNPACED,
  USUAL,
  withOutlets,
} from './news-work.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: {
    articles: { type: 'string', default: String(USUAL.articles) },
    'peer-concurrency': { type: 'string', default: '10' },
  },
});

function rowOf(crawler, running, news, seconds) {
  const articles = articleCount(news);
  return {
    crawler,
    articles,
    'articles/s': rounded(articles / seconds, 1),
    'CPU ms each': rounded((1000 * cpuSeconds(running.child.pid)) / articles, 1),
    'peak MB': peakMegabytes(running),
  };
}

async function timeSluice(sluice, news) {
  await discover(sluice, 'Open', news);
  const service = await sluice.up('dataset-extraction', { env: UNPACED });
  const seconds = await secondsToStoreAll(sluice, news);
  await checkTexts(sluice, news);
  return rowOf('Sluice', service, news, seconds);
}

async function timeCrawlee(sluice, news) {
  news.requests.length = 0;
  const child = fork(new URL('crawlee-peer.js', import.meta.url));
  const exited = once(child, 'exit');
  try {
    child.send({
      urls: news.truth().map(({ url }) => url),
      databaseUrl: sluice.env.DATABASE_URL,
      concurrency: Number(options['peer-concurrency']),
    });
    const seconds = await Promise.race([secondsToStoreAll(sluice, news, 'peer_articles'), exited]);
    if (child.exitCode !== null) throw new Error('The peer ended early.');
    return rowOf('Crawlee with Readability', { child }, news, seconds);
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
}

await withServers(async () => {
  await withOutlets({ articles: Number(options.articles) }, async (news) => {
    const own = await withDeployment((sluice) => timeSluice(sluice, news));
    const peer = await withDeployment((sluice) => timeCrawlee(sluice, news));
    const times = (row) => rounded(row['articles/s'] / peer['articles/s'], 2);
    printTable([own, peer].map((row) => ({ ...row, 'times the peer': times(row) })));
  });
});
