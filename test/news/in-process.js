import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { SCHEMAS } from '../../dist/apps/cli/src/schemas.js';
import { CaptureLister } from '../../dist/apps/dataset-discovery/src/archives/capture-lister.js';
import { DiscoveryModule } from '../../dist/apps/dataset-discovery/src/dataset-discovery.module.js';
import { Discovery } from '../../dist/apps/dataset-discovery/src/discovery.js';
import { CopyReader } from '../../dist/apps/dataset-extraction/src/copy-reader.js';
import { ExtractionModule } from '../../dist/apps/dataset-extraction/src/dataset-extraction.module.js';
import { Extraction } from '../../dist/apps/dataset-extraction/src/extraction.js';
import * as archives from '../../dist/libs/news/src/archives/index.js';
import { importList } from '../../dist/libs/news/src/control/index.js';
import { findDataset } from '../../dist/libs/news/src/datasets/index.js';
import { readOutletList } from '../../dist/libs/news/src/outlets/index.js';
import { openDatabase } from '../../dist/libs/platform/src/database/index.js';
import { Outbox } from '../../dist/libs/platform/src/messaging/index.js';
import { startServices } from '../../dist/libs/platform/src/runtime/index.js';
import { configureLogging } from '../../dist/libs/platform/src/telemetry/index.js';
import { createDeployment, MODES } from '../support/deployment.js';
import { UNPACED } from './support.js';

const NOWHERE = 'http://127.0.0.1:1';
const ENV = {
  ...UNPACED,
  SLUICE_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
  WAYBACK_BASE_URL: NOWHERE,
  COMMONCRAWL_BASE_URL: NOWHERE,
  ARCHIVE_PACE_FACTOR: '0.005',
  LOG_LEVEL: 'error',
};

/**
 * One store for a file's tests: the embedded one, or PostgreSQL where the tests have a server. The function that it
 * returns starts the news handlers on that store, in this process, for the length of a test.
 */
export function useNewsHandlers() {
  let deployment;
  let database;
  let datasets = 0;
  beforeAll(async () => {
    Object.assign(process.env, ENV);
    configureLogging('test', 'error');
    deployment = await createDeployment(MODES.at(-1));
    const { DATABASE_URL: databaseUrl, SLUICE_DATA_DIR: dataDir } = deployment.env;
    database = await openDatabase(SCHEMAS, { settings: { databaseUrl, dataDir, poolSize: 4 } });
  });
  afterAll(async () => {
    await database?.close();
    await deployment?.close();
  });

  return async (env = {}) => {
    Object.assign(process.env, ENV, env);
    const { app, stop } = await startServices(database, {
      modules: [DiscoveryModule, ExtractionModule],
    });
    onTestFinished(async () => {
      await stop();
      for (const name of Object.keys(env)) delete process.env[name];
    });
    const outbox = app.get(Outbox);
    const dataset = (slug) => findDataset(database, slug);
    return {
      app,
      database,
      outbox,
      dataset,
      sql: (text, values) => database.query(text, values),
      /** Imports a list into a new dataset, or into `slug`, and gives the slug. */
      async importList(list, slug = `Test${++datasets}`) {
        await importList(database, outbox, slug, await readOutletList(Buffer.from(list)));
        return slug;
      },
      importWarc: (slug, file) => archives.importWarc(database, outbox, slug, file),
      discover: async (slug, options) => app.get(Discovery).run(await dataset(slug), options),
      extract: async (slug, options) => app.get(Extraction).run(await dataset(slug), options),
      readCopies: async (slug) =>
        app.get(CopyReader).readAll({ datasetId: (await dataset(slug)).id }, () => undefined),
      /** Lists an archive's captures, and gives the state of each outlet's listing. */
      async listCaptures(slug, backfill) {
        const found = await dataset(slug);
        await archives.startBackfill(app.get(archives.Archives), found, backfill);
        await app.get(CaptureLister).worker.drain({ datasetId: found.id }, new AbortController().signal);
        return archives.searchesOf(database, { datasetId: found.id });
      },
      /** A dataset's articles, the newest first. */
      articles: (slug) =>
        database.query(
          `SELECT a.*, a.published_on::text FROM articles a JOIN dataset_links USING (candidate_link_id)
           WHERE dataset_id = (SELECT id FROM datasets WHERE slug = $1) ORDER BY a.published_at DESC, a.url`,
          [slug],
        ),
    };
  };
}
