import { DATASET_SLUG, InvalidInputError } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { nextDiscoveryAfter } from './dataset-settings.js';
import { createDataset, findDataset, updateDataset } from './dataset-store.js';
import type { Dataset } from './dataset.entity.js';

export function checkSlug(slug: string): void {
  if (DATASET_SLUG.test(slug)) return;
  throw InvalidInputError.of(
    'slug',
    'must be 1 to 63 letters, digits, "-" or "_", and start with a letter or digit',
  );
}

/** Finds the dataset, or creates it with the default settings. */
export async function ensureDataset(
  tx: Transaction,
  slug: string,
): Promise<{ dataset: Dataset; isNew: boolean }> {
  checkSlug(slug);
  const isNew = await createDataset(tx, slug);
  const dataset = await findDataset(tx, slug);
  if (isNew)
    await updateDataset(tx, dataset.id, { nextDiscoveryAt: nextDiscoveryAfter(dataset.cron, new Date()) });
  return { dataset, isNew };
}
