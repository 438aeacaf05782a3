import { afterAll, beforeAll } from 'vitest';
import { SCHEMAS } from '../../../dist/apps/cli/src/schemas.js';
import { indexArticles } from '../../../dist/libs/news/src/articles/index.js';
import { openDatabase } from '../../../dist/libs/platform/src/database/index.js';
import { createDeployment, MODES } from '../../support/deployment.js';
import { storeArticles } from '../articles/stored-articles.js';

const ANALYSED = {
  status: 'cleaned',
  model_label: 'Sports',
  model_originality: 'original',
  originality_signal: 'none',
  model_locality: 'local',
  place_county_fips: '29019',
  is_press_release: false,
};

/** One store for a file's tests, in which articles can be put as the processor would leave them. */
export function useAnalysedStore() {
  let deployment;
  const store = {
    database: undefined,
    sql: (text, values) => store.database.query(text, values),
    /** Each article is `{ url, title?, text?, publishedAt? }` and any columns that differ from the usual ones. */
    async add(dataset, articles) {
      const whole = articles.map((article) => ({
        title: 'A story',
        text: 'Text.',
        publishedAt: '2025-03-05T18:00Z',
        ...ANALYSED,
        ...article,
      }));
      const ids = await storeArticles(store.sql, dataset, whole);
      const rows = whole.map((article, index) => ({ ...article, id: ids[index] }));
      const columns = [
        ...Object.keys(ANALYSED),
        'is_obituary',
        'is_opinion',
        'is_notice',
        'duplicate_of',
        'published_on',
      ];
      await store.sql(
        `UPDATE articles a SET (${columns}, primary_label, originality, locality, cleaned_at, analyzed_at) =
           (${columns.map((name) => `r.${name}`)}, r.model_label, r.model_originality, r.model_locality, now(), now())
         FROM json_populate_recordset(NULL::articles, $1) r WHERE a.id = r.id`,
        [JSON.stringify(rows)],
      );
      await store.sql(
        `WITH placed AS (UPDATE sources SET city = 'Columbia', state = 'MO' WHERE city IS NULL)
         INSERT INTO dataset_sources (dataset_id, source_id) SELECT DISTINCT dataset_id, s.id
         FROM dataset_links JOIN articles USING (candidate_link_id) JOIN sources s ON host = source ON CONFLICT DO NOTHING`,
      );
      await store.database.transaction((tx) => indexArticles(tx, rows));
      return ids;
    },
  };
  beforeAll(async () => {
    deployment = await createDeployment(MODES.at(-1));
    const { DATABASE_URL: databaseUrl, SLUICE_DATA_DIR: dataDir } = deployment.env;
    store.database = await openDatabase(SCHEMAS, { settings: { databaseUrl, dataDir, poolSize: 4 } });
  });
  afterAll(async () => {
    await store.database?.close();
    await deployment?.close();
  });
  return store;
}

export const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));
