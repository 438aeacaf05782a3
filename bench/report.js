// Times `sluice report`, start-up included, on a dataset of 100,000 articles from 150 outlets, and on a tenth of them.
// usage: node bench/report.js [--mode embedded|deployed] [--articles 100000]
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createDeployment, scratchFolder } from '../test/support/deployment.js';
import { endedChildrenMs, serverClock, timeRounds } from './cpu-time.js';
import { compareSizes } from './growth.js';
import { printTable } from './measure.js';
import { fillDataset, multiplyArticles } from './processor-corpus.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: { mode: { type: 'string', default: 'embedded' }, articles: { type: 'string', default: '100000' } },
});
const ROUNDS = 5;
const VIEWS = [
  ['--by', 'county'],
  ['--by', 'author'],
  ['--output', path.join(scratchFolder(), 'report.html')],
];

async function timeView(sluice, flags, cpuClock) {
  let totals;
  const times = await timeRounds(ROUNDS, cpuClock, async () => {
    ({ totals } = await sluice.json(['report', '--dataset', 'Large', ...flags]));
  });
  return { view: path.basename(flags[1]), stories: totals.stories, ...times };
}

async function measure() {
  const sluice = await createDeployment(options.mode);
  try {
    await fillDataset(sluice, 'Large');
    // The report reads none of these, and copying them takes most of the time.
    await sluice.sql(
      'TRUNCATE article_search, article_entities, article_fingerprints, fingerprint_bands, site_paragraphs',
    );
    const serverMs = options.mode === 'deployed' ? await serverClock(sluice.sql) : () => 0;
    const cpuClock = () => serverMs() + endedChildrenMs();
    const sizes = [await timeView(sluice, VIEWS.at(-1), cpuClock)];
    await multiplyArticles(sluice.sql, options.articles / 10);
    sizes.push(await timeView(sluice, VIEWS.at(-1), cpuClock));
    await multiplyArticles(sluice.sql, Number(options.articles));
    const rows = [];
    for (const flags of VIEWS) rows.push(await timeView(sluice, flags, cpuClock));
    printTable([...sizes, ...rows]);
    compareSizes(
      'articles',
      [...sizes, rows.at(-1)].map((row) => ({
        items: row.stories,
        ms: row['median ms'],
        cpuMs: row['CPU ms'],
      })),
    );
  } finally {
    await sluice.close();
  }
}

await (options.mode === 'deployed' ? withServers(measure) : measure());
