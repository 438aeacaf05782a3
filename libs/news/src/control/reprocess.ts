import { PROCESSING_STEPS, type ProcessingStep, type Reprocessing } from '@sluice/contracts';
import { expireLabels, queueDatasetSteps } from '@sluice/news/articles';
import { findDataset, outletKey } from '@sluice/news/datasets';
import { requestDerivingOfRejected } from '@sluice/news/links';
import type { Database } from '@sluice/platform/database';

/** Queues a dataset's articles from a step on, those that were set aside included. Extraction takes its rejected pages too. */
export async function queueReprocessing(
  database: Database,
  slug: string,
  from: ProcessingStep,
  sourceName?: string,
): Promise<Reprocessing> {
  const dataset = await findDataset(database, slug);
  const source = await outletKey(database, dataset, sourceName);
  const onlyCleaned = PROCESSING_STEPS.indexOf(from) > PROCESSING_STEPS.indexOf('cleaning');
  // Every later step follows cleaning, so up to there one step brings all the rest.
  const steps = onlyCleaned ? PROCESSING_STEPS.slice(PROCESSING_STEPS.indexOf(from)) : [from];
  const queued = await database.transaction(
    async (tx) => {
      const articles = await queueDatasetSteps(tx, dataset, steps, { onlyCleaned, source });
      if (!onlyCleaned) await expireLabels(tx, dataset.id, source);
      const rejectedPages =
        from === 'extraction' ? await requestDerivingOfRejected(tx, { datasetId: dataset.id, source }) : 0;
      return { articles, rejectedPages };
    },
    { isLong: true },
  );
  return { dataset: dataset.slug, source, from, ...queued };
}
