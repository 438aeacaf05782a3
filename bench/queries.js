// Times the API, the requests behind the console's pages and the commands on the large store.
// With --database it fills that PostgreSQL database if it is empty, and keeps it for the next run.
// usage: node bench/queries.js [--database URL] [--only PATTERN] [--rounds 5]
import assert from 'node:assert/strict';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createDeployment, scratchFolder } from '../test/support/deployment.js';
import { endedChildrenMs, serverClock, timeRounds } from './cpu-time.js';
import { printDiskUse } from './disk-use.js';
import { fillStore } from './large-store.js';
import { cpuSeconds, peakMegabytes, printTable, withDeployment } from './measure.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: {
    database: { type: 'string' },
    only: { type: 'string', default: '' },
    rounds: { type: 'string', default: '5' },
  },
});
const ROUNDS = Number(options.rounds);
const CHART = '/topics?days=outlet&others=true&periods=30&outlets=8&interval=';
const FILTERS = [
  'dataset=Large',
  'dataset=Small',
  'source=outlet-7.test',
  'outlet=outlet-77',
  'label=Health&from=2025-03-01&to=2025-03-31',
  'entity=Jane Miller',
  'entity=Nobody Known',
  'mentions=miller',
  'mentions=nobody known',
  'byline=nobody',
  'place=phelps',
  'q=mayor',
  'q=harbor hospital',
  'q="mayor jane"',
  'q="jane mayor"',
  'q="miller and mayor"',
  'dataset=Small&q=mayor',
  'dataset=Large&duplicate=false',
  'obituary=true',
  'setAside=true',
];
const ARTICLE_ROUTES = [
  '',
  '/1',
  '/count',
  ...FILTERS.flatMap((filter) => [`?${filter}`, `/count?${filter}`]),
  ...['day', 'day&dataset=Large', 'day&q=mayor', 'day&mentions=miller', 'month', 'month&q=mayor'].map(
    (rest) => CHART + rest,
  ),
  '/topics?interval=month',
];
const OUTLET = '/api/datasets/Large/sources/outlet-77.test';
const ROUTES = [
  '/api/overview',
  '/api/datasets',
  '/api/datasets/Large',
  '/api/datasets/Large/sources?pageSize=20',
  '/api/datasets/Large/backfills',
  ...['', '/days', '/rejected'].map((part) => OUTLET + part),
  ...['county', 'outlet', 'topic', 'week', 'month', 'author', 'county&from=2025-03-01&to=2025-08-31'].map(
    (by) => `/api/report?dataset=Large&by=${by}`,
  ),
  '/api/report/outlines?states=MO',
  '/api/sample/articles?dataset=Large&size=100&seed=1',
  '/api/dead-letters',
  '/metrics',
  ...ARTICLE_ROUTES.map((route) => `/api/articles${route}`),
];
const COMMANDS = [
  'dataset show Small',
  'dataset show Large',
  'report --dataset Large --by county',
  'report --dataset Large --output report.html',
];
const isWanted = (name) => new RegExp(options.only).test(name);

async function timeRoutes(sluice, serverMs) {
  const api = await sluice.up('provider-api');
  const cpuClock = () => serverMs() + 1000 * cpuSeconds(api.child.pid);
  const rows = [];
  for (const route of ROUTES.filter(isWanted)) {
    let answer;
    const times = await timeRounds(ROUNDS, cpuClock, async () => {
      answer = await sluice.api('GET', route);
      assert.equal(answer.status, 200, `${route}: ${answer.body.detail}`);
    });
    rows.push({ route, rows: answer.body.items?.length ?? answer.body.total ?? 1, ...times });
  }
  printTable(rows);
  printTable([{ service: 'provider-api', 'peak MB': peakMegabytes(api) }]);
  await api.stop();
}

async function timeCommands(sluice, serverMs) {
  const cpuClock = () => serverMs() + endedChildrenMs();
  const output = path.join(scratchFolder(), 'report.html');
  const rows = [];
  for (const command of COMMANDS.filter(isWanted)) {
    const args = command.split(' ').map((arg) => (arg === 'report.html' ? output : arg));
    rows.push({ command, ...(await timeRounds(ROUNDS, cpuClock, () => sluice.json(args))) });
  }
  printTable(rows);
}

async function measure(sluice) {
  await sluice.json(['migrate']);
  if ((await sluice.sql('SELECT FROM datasets')).length === 0) await fillStore(sluice);
  const [{ count }] = await sluice.sql('SELECT count(*) FROM articles');
  // The store has nine links that gave no article for each that did, and no pages.
  if (isWanted('disk')) await printDiskUse(sluice.sql, 'article', count);
  const serverMs = await serverClock(sluice.sql);
  if (ROUTES.some(isWanted)) await timeRoutes(sluice, serverMs);
  if (COMMANDS.some(isWanted)) await timeCommands(sluice, serverMs);
}

if (options.database) {
  const sluice = await createDeployment('given', {}, { databaseUrl: options.database });
  await measure(sluice).finally(() => sluice.close());
} else {
  await withServers(() => withDeployment(measure));
}
