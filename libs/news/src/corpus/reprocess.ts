import type { ProcessingStep } from '@sluice/contracts';
import { queueDatasetSteps } from '@sluice/news/articles';
import { findDataset } from '@sluice/news/datasets';
import type { Database } from '@sluice/platform/database';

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
  const onlyCleaned = from === 'labels' || from === 'entities';
  const articles = await database.transaction(
    (tx) => queueDatasetSteps(tx, dataset, STEPS_TO_QUEUE[from], { onlyCleaned }),
    { isLong: true },
  );
  return { dataset: dataset.slug, from, articles };
}
