// Times `sluice report`, start-up included, on a dataset of 100,000 articles from 150 outlets.
// usage: node bench/report.js [--mode embedded|deployed] [--articles 100000]
import path from 'node:path';
import { parseArgs } from 'node:util';
import { storeArticles } from '../test/news/articles/stored-articles.js';
import { createDeployment, scratchFolder } from '../test/support/deployment.js';
import { printTable, rounded } from './measure.js';
import { generatedArticle, multiplyArticles, placeOutlets } from './processor-corpus.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: { mode: { type: 'string', default: 'embedded' }, articles: { type: 'string', default: '100000' } },
});
const ROUNDS = 3;
const VIEWS = [
  ['--by', 'county'],
  ['--by', 'author'],
  ['--output', path.join(scratchFolder(), 'report.html')],
];

async function measure() {
  const sluice = await createDeployment(options.mode);
  try {
    await sluice.json(['migrate']);
    await storeArticles(
      sluice.sql,
      'Large',
      Array.from({ length: 500 }, (_, seed) => generatedArticle(seed)),
    );
    await sluice.sql(
      'INSERT INTO dataset_sources (dataset_id, source_id) SELECT d.id, s.id FROM datasets d, sources s',
    );
    await placeOutlets(sluice.sql);
    await sluice.json(['process', '--until-idle']);
    // The report reads none of these, and copying them takes most of the time.
    await sluice.sql(
      'TRUNCATE article_search, article_entities, article_fingerprints, fingerprint_bands, site_paragraphs',
    );
    await multiplyArticles(sluice.sql, Number(options.articles));
    const rows = [];
    for (const flags of VIEWS) {
      const seconds = [];
      let totals;
      for (let round = 0; round < ROUNDS; round++) {
        const startedAt = performance.now();
        ({ totals } = await sluice.json(['report', '--dataset', 'Large', ...flags]));
        seconds.push(rounded((performance.now() - startedAt) / 1000, 1));
      }
      rows.push({
        view: path.basename(flags[1]),
        stories: totals.stories,
        'first s': seconds[0],
        'median s': seconds.toSorted((a, b) => a - b)[ROUNDS >> 1],
      });
    }
    printTable(rows);
  } finally {
    await sluice.close();
  }
}

await (options.mode === 'deployed' ? withServers(measure) : measure());
