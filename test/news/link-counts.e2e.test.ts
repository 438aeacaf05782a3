import path from 'node:path';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { seededRandom } from '../../dist/libs/news/src/analysis/index.js';
import { createDeployment, hasServers, MODES, scratchFolder } from '../support/deployment.js';
import { manyArticles, storeArticles } from './articles/stored-articles.js';

const KEPT = `SELECT dataset_id, source, status, cause, is_due, sum(links)::int AS links FROM current_link_counts
  GROUP BY 1, 2, 3, 4, 5 HAVING sum(links) <> 0 ORDER BY 1, 2, 3, 4, 5`;
const COUNTED = `WITH states AS (
    SELECT id, source, status, coalesce(cause, '') AS cause, due_at IS NOT NULL AS is_due FROM candidate_links
    UNION ALL SELECT candidate_link_id, source, 'cleaned', '', false FROM articles WHERE status = 'cleaned'
    UNION ALL SELECT candidate_link_id, source, 'analyzed', '', false FROM articles
    WHERE analyzed_at IS NOT NULL AND primary_label IS NOT NULL)
  SELECT dataset_id, source, status, cause, is_due, count(*)::int AS links FROM states,
    LATERAL (SELECT 0 AS dataset_id UNION ALL SELECT dataset_id FROM dataset_links WHERE candidate_link_id = id) member
  GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5`;

/** Each takes a condition on an id, which picks some of the rows. */
const CHANGES = [
  (some) => `UPDATE candidate_links SET status = 'article', cause = NULL, due_at = now() WHERE id ${some}`,
  (some) => `UPDATE candidate_links SET status = '404', cause = 'missing', due_at = NULL WHERE id ${some}`,
  (some) => `UPDATE articles SET status = 'cleaned', analyzed_at = NULL WHERE id ${some}`,
  (some) => `UPDATE articles SET primary_label = 'Health', analyzed_at = now() WHERE id ${some}`,
  (some) =>
    `INSERT INTO dataset_links SELECT d.id, l.id FROM datasets d, candidate_links l WHERE l.id ${some} ON CONFLICT DO NOTHING`,
  (some) => `DELETE FROM dataset_links WHERE candidate_link_id + dataset_id ${some}`,
  (some) => `DELETE FROM articles WHERE id ${some} AND id % 4 = 0`,
  (some) => `DELETE FROM candidate_links WHERE id ${some} AND id % 4 = 1`,
];

async function deploy(mode) {
  const sluice = await createDeployment(mode);
  onTestFinished(() => sluice.close());
  return sluice;
}

async function expectTrueCounts({ sql }) {
  const counted = await sql(COUNTED);
  expect(await sql(KEPT)).toEqual(counted);
  return counted;
}

describe.each(MODES)('the counts of links, %s', (mode) => {
  it('stay true through any change, before and after the changes are folded', async () => {
    const sluice = await deploy(mode);
    await sluice.up('provider-api');
    await storeArticles(sluice.sql, 'Mizzou', manyArticles(200));
    await storeArticles(sluice.sql, 'Lehigh', manyArticles(200, 200));
    const random = seededRandom(1);
    const upTo = (count) => Math.floor(random() * count);
    for (let round = 0; round < 3; round++) {
      for (let step = 0; step < 16; step++)
        await sluice.sql(CHANGES[upTo(CHANGES.length)](`% 3 = ${upTo(3)}`));
      await expectTrueCounts(sluice);
      // A report folds them first.
      expect((await sluice.api('GET', '/api/report?dataset=Mizzou')).status).toBe(200);
      expect(await expectTrueCounts(sluice)).not.toEqual([]);
    }
    expect(await sluice.sql('SELECT FROM link_counts LIMIT 1')).toHaveLength(1);
    await sluice.sql(`DELETE FROM datasets WHERE slug = 'Lehigh'`);
    await expectTrueCounts(sluice);
    await sluice.sql('TRUNCATE candidate_links CASCADE');
    expect(await sluice.sql(KEPT)).toEqual([]);
  });
});

it.runIf(hasServers)('counts writers that cannot see each other, and restores the counts once', async () => {
  const [sluice, restored] = await Promise.all([deploy('deployed'), deploy('deployed')]);
  await sluice.json(['migrate']);
  await storeArticles(sluice.sql, 'Mizzou', manyArticles(300));
  await storeArticles(sluice.sql, 'Lehigh', manyArticles(1, 300));
  const other = new pg.Client(sluice.env.DATABASE_URL);
  await other.connect();
  await other.query(`BEGIN; ${CHANGES[1]('> 0')}`);
  await sluice.sql(CHANGES[4]('> 0'));
  expect((await sluice.json(['dataset', 'show', 'Lehigh'])).links).toMatchObject({ extracted: 301, 404: 0 });
  await other.query('COMMIT').finally(() => other.end());
  const counted = await expectTrueCounts(sluice);

  const file = path.join(scratchFolder(), 'store.sluice-backup');
  await sluice.json(['backup', file]);
  await restored.json(['restore', file]);
  expect(await expectTrueCounts(restored)).toEqual(counted);
  await restored.sql(CHANGES[0]('> 0'));
  await expectTrueCounts(restored);
});
