import type { ProcessingStep, Reprocessing } from '@sluice/contracts';
import { queueDatasetSteps } from '@sluice/news/articles';
import { findDataset, outletKey } from '@sluice/news/datasets';
import { markRejectedPagesUnread } from '@sluice/news/links';
import type { Database } from '@sluice/platform/database';

/** Extraction and cleaning queue the later steps themselves, when they have run. */
const STEPS_TO_QUEUE: Record<ProcessingStep, ProcessingStep[]> = {
  extraction: ['extraction'],
  cleaning: ['cleaning'],
  labels: ['labels', 'entities'],
  entities: ['entities'],
};

/** Queues a dataset's articles from a step on, those that were set aside included. Extraction takes its rejected pages too. */
export async function queueReprocessing(
  database: Database,
  slug: string,
  from: ProcessingStep,
  sourceName?: string,
): Promise<Reprocessing> {
  const dataset = await findDataset(database, slug);
  const source = await outletKey(database, dataset, sourceName);
  const onlyCleaned = from === 'labels' || from === 'entities';
  const queued = await database.transaction(
    async (tx) => ({
      articles: await queueDatasetSteps(tx, dataset, STEPS_TO_QUEUE[from], { onlyCleaned, source }),
      rejectedPages:
        from === 'extraction' ? await markRejectedPagesUnread(tx, { datasetId: dataset.id, source }) : 0,
    }),
    { isLong: true },
  );
  return { dataset: dataset.slug, source, from, ...queued };
}
