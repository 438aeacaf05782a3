import { type Sql } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { Dataset } from './dataset.entity.js';

export function allDatasets(sql: Sql): Promise<Dataset[]> {
  return sql.manager.find(Dataset, { order: { slug: 'ASC' } });
}

/** Slugs match in any letter case. The error for an unknown one lists those that exist. */
export async function findDataset(sql: Sql, slug: string): Promise<Dataset> {
  const datasets = await allDatasets(sql);
  const found = datasets.find((dataset) => dataset.slug.toLowerCase() === slug.trim().toLowerCase());
  if (found) return found;
  const known = datasets.length
    ? `Datasets: ${datasets.map((dataset) => dataset.slug).join(', ')}.`
    : 'There are none yet: make one with "sluice dataset import SLUG FILE".';
  throw new NotFoundError(`There is no dataset "${slug.slice(0, 100)}". ${known}`);
}
