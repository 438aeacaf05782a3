// Times `sluice process --until-idle` on one core, start-up included. With --stored it then fills the store,
// times the processor again, and times the article routes.
// usage: node bench/processor.js [--mode embedded|deployed] [--articles 1000] [--stored 100000]
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { textTable } from '../dist/apps/cli/src/text-table.js';
import { storeArticles } from '../test/articles/stored-articles.js';
import { createDeployment } from '../test/support/deployment.js';
import startServers from '../test/support/global-setup.js';
import { generatedArticle, multiplyArticles } from './processor-corpus.js';

const { values: options } = parseArgs({
  options: {
    mode: { type: 'string', default: 'embedded' },
    articles: { type: 'string', default: '1000' },
    stored: { type: 'string' },
  },
});
const ARTICLES = Number(options.articles);
const ROUNDS = 5;
const REPORT_USAGE = `import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())));`;
const ROUTES = [
  '',
  '?dataset=Large',
  '?dataset=Small',
  '?source=outlet-7.test',
  '?label=Health&from=2025-03-01&to=2025-03-31',
  '?entity=Jane Miller',
  '?entity=Nobody Known',
  '?q=mayor',
  '?q=harbor',
  '?q=harbor hospital',
  '?q="mayor jane"',
  '?q="jane mayor"',
  '?dataset=Small&q=mayor',
  '?dataset=Large&q=mayor&to=2025-06-01',
  '?obituary=true',
  '?setAside=true',
  '/1',
  '/topics?interval=month&dataset=Large',
  '/topics?interval=week&dataset=Large&from=2025-10-01',
];

async function timeProcessor(sluice, firstSeed) {
  const articles = Array.from({ length: ARTICLES }, (_, i) => generatedArticle(firstSeed + i));
  const [{ count: stored }] = await sluice.sql('SELECT count(*) FROM articles');
  await storeArticles(sluice.sql, 'Large', articles.slice(10));
  await storeArticles(sluice.sql, 'Small', articles.slice(0, 10));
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

async function timeRoute(sluice, route) {
  const times = [];
  let rows;
  for (let round = 0; round < ROUNDS; round++) {
    const startedAt = performance.now();
    const { status, body } = await sluice.api('GET', `/api/articles${route}`);
    if (status !== 200) throw new Error(`${route}: ${body.detail}`);
    times.push(performance.now() - startedAt);
    rows = body.items?.length ?? 1;
  }
  return {
    route: `/api/articles${route}`,
    rows,
    'median ms': Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1]),
  };
}

const stopServers = options.mode === 'deployed' ? await startServers() : undefined;
const sluice = await createDeployment(options.mode);
try {
  await sluice.json(['sql', 'SELECT 1']);
  console.log(textTable([await timeProcessor(sluice, 0)]));
  if (options.stored) {
    // The first run also mends each outlet's first articles, so the second is the one to compare with.
    console.log(textTable([await timeProcessor(sluice, ARTICLES)]));
    await multiplyArticles(sluice.sql, Number(options.stored));
    console.log(textTable([await timeProcessor(sluice, 2 * ARTICLES)]));
    await sluice.up('provider-api');
    const routes = [];
    for (const route of ROUTES) routes.push(await timeRoute(sluice, route));
    console.log(textTable(routes));
  }
} finally {
  await sluice.close();
  await stopServers?.();
}
