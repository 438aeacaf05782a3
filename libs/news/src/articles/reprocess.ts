import type { ProcessingStep } from '@sluice/contracts';
import { findDataset } from '@sluice/news/datasets';
import { type Database, lock } from '@sluice/platform/database';

/** Held by whatever changes what is known of boilerplate and duplicates, or queues steps for many articles. */
export const CLEANING_LOCK = 'article-cleaning';

/** Extraction and cleaning queue the later steps themselves, when they have run. */
const STEPS_TO_QUEUE: Record<ProcessingStep, ProcessingStep[]> = {
  extraction: ['extraction'],
  cleaning: ['cleaning'],
  labels: ['labels', 'entities'],
  entities: ['entities'],
};

/** Queues a dataset's articles from a step on, those that were set aside included. */
export async function queueReprocessing(
  database: Database,
  slug: string,
  from: ProcessingStep,
): Promise<{ dataset: string; from: ProcessingStep; articles: number }> {
  const dataset = await findDataset(database, slug);
  const needsCleanText = from === 'labels' || from === 'entities';
  const [queued] = await database.transaction(
    async (tx) => {
      await lock(tx, CLEANING_LOCK);
      return tx.query<{ articles: number }>(
        `WITH queued AS (
           INSERT INTO article_tasks (article_id, step, dataset)
           SELECT a.id, unnest($3::text[]), $2 FROM dataset_links JOIN articles a USING (candidate_link_id)
           WHERE dataset_id = $1 AND (a.status = 'cleaned' OR NOT $4) ORDER BY a.id
           ON CONFLICT (article_id, step) DO UPDATE SET dataset = excluded.dataset, failure = NULL
           RETURNING article_id)
         SELECT count(DISTINCT article_id) AS articles FROM queued`,
        [dataset.id, dataset.slug, STEPS_TO_QUEUE[from], needsCleanText],
      );
    },
    { isLong: true },
  );
  return { dataset: dataset.slug, from, articles: queued!.articles };
}
