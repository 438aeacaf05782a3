import { msUntil, type Sql, type Transaction } from '@sluice/platform/database';
import { ConflictError, NotFoundError } from '@sluice/platform/errors';
import { Dataset } from './dataset.entity.js';

export function allDatasets(sql: Sql): Promise<Dataset[]> {
  return sql.manager.find(Dataset, { order: { slug: 'ASC' } });
}

const hasSlug = (slug: string) => (dataset: Dataset) =>
  dataset.slug.toLowerCase() === slug.trim().toLowerCase();

/** Slugs match in any letter case. The error for an unknown one lists those that exist. */
export async function findDataset(sql: Sql, slug: string): Promise<Dataset> {
  const datasets = await allDatasets(sql);
  const found = datasets.find(hasSlug(slug));
  if (found) return found;
  const known = datasets.length
    ? `Datasets: ${datasets.map((dataset) => dataset.slug).join(', ')}.`
    : 'There are none yet: make one with "sluice dataset import SLUG FILE".';
  throw new NotFoundError(`There is no dataset "${slug.slice(0, 100)}". ${known}`);
}

export async function lockDataset(tx: Transaction, slug: string): Promise<Dataset> {
  const { id } = await findDataset(tx, slug);
  return tx.manager.findOneOrFail(Dataset, { where: { id }, lock: { mode: 'for_no_key_update' } });
}

/** Returns whether the dataset is new. */
export async function createDataset(tx: Transaction, slug: string): Promise<boolean> {
  const created = await tx.query(
    'INSERT INTO datasets (slug) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id',
    [slug],
  );
  return created.length > 0;
}

export async function updateDataset(tx: Transaction, id: number, changes: Partial<Dataset>): Promise<void> {
  const taken = changes.slug && (await allDatasets(tx)).find(hasSlug(changes.slug));
  if (taken && taken.id !== id) throw new ConflictError(`There is already a dataset "${taken.slug}".`);
  await tx.manager.update(Dataset, { id }, changes);
}

export async function deleteDatasetRow(tx: Transaction, id: number): Promise<void> {
  await tx.query('DELETE FROM datasets WHERE id = $1', [id]);
}

/** Infinity when no dataset has a schedule. */
export async function msUntilNextSchedule(sql: Sql): Promise<number> {
  const [next] = await sql.query<{ inMs: number }>(
    `SELECT ${msUntil('next_discovery_at')} AS "inMs" FROM datasets WHERE next_discovery_at IS NOT NULL
     ORDER BY next_discovery_at LIMIT 1`,
  );
  return next?.inMs ?? Infinity;
}

export function claimScheduledDatasets(tx: Transaction) {
  return tx.query<Pick<Dataset, 'id' | 'slug' | 'cron'> & { now: Date }>(
    'SELECT id, slug, cron, now() FROM datasets WHERE next_discovery_at <= now() FOR NO KEY UPDATE SKIP LOCKED',
  );
}
