// Times `sluice process --until-idle` on one core, start-up included. With --stored it then fills the store
// and times the processor again.
// usage: node bench/processor.js [--mode embedded|deployed] [--articles 1000] [--stored 100000]
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { storeArticles } from '../test/news/articles/stored-articles.js';
import { createDeployment } from '../test/support/deployment.js';
import { printTable } from './measure.js';
import { generatedArticle, multiplyArticles, placeOutlets } from './processor-corpus.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: {
    mode: { type: 'string', default: 'embedded' },
    articles: { type: 'string', default: '1000' },
    stored: { type: 'string' },
  },
});
const ARTICLES = Number(options.articles);
const REPORT_USAGE = `import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())));`;

async function timeProcessor(sluice, firstSeed) {
  const articles = Array.from({ length: ARTICLES }, (_, i) => generatedArticle(firstSeed + i));
  const [{ count: stored }] = await sluice.sql('SELECT count(*) FROM articles');
  await storeArticles(sluice.sql, 'Large', articles.slice(10));
  await storeArticles(sluice.sql, 'Small', articles.slice(0, 10));
  await placeOutlets(sluice.sql);
  const env = { NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(REPORT_USAGE)}` };
  const startedAt = performance.now();
  const running = sluice.spawn(['process', '--until-idle', '--json'], { env });
  const isPinned = spawnSync('taskset', ['-apc', '0', String(running.child.pid)]).status === 0;
  const { code, stdout, stderr } = await running.exited;
  if (code !== 0) throw new Error(stderr);
  const seconds = (performance.now() - startedAt) / 1000;
  const usage = JSON.parse(/^usage (.*)/m.exec(stderr)[1]);
  return {
    'stored before': stored,
    articles: ARTICLES,
    'cleanings, mends included': JSON.parse(stdout).steps[1].done,
    'on one core': isPinned,
    'articles/s': Math.round(ARTICLES / seconds),
    'articles/CPU s': Math.round((ARTICLES * 1e6) / (usage.userCPUTime + usage.systemCPUTime)),
    'peak MB': Math.round(usage.maxRSS / 1024),
  };
}

async function measure() {
  const sluice = await createDeployment(options.mode);
  try {
    await sluice.json(['migrate']);
    const runs = [await timeProcessor(sluice, 0)];
    if (options.stored) {
      // The first run also mends each outlet's first articles, so the second is the one to compare with.
      runs.push(await timeProcessor(sluice, ARTICLES));
      await multiplyArticles(sluice.sql, Number(options.stored));
      runs.push(await timeProcessor(sluice, 2 * ARTICLES));
    }
    printTable(runs);
  } finally {
    await sluice.close();
  }
}

await (options.mode === 'deployed' ? withServers(measure) : measure());
