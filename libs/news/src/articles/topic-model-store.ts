// A `datasetId` of null means the models of the ten topics, which serve every dataset.
import type { TopicTraining } from '@sluice/news/analysis';
import { lock, type Sql, type Transaction } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { TopicModelVersion } from './processing.entity.js';

type TopicVersion = Pick<
  TopicModelVersion,
  'version' | 'trainingRows' | 'crossValidatedAccuracy' | 'isActive' | 'createdAt'
>;

/** The trained version in use. With none, the bundled model is in use. */
export async function activeVersion(sql: Sql, datasetId: number | null) {
  const [active] = await sql.query<Pick<TopicModelVersion, 'version' | 'labels' | 'scores'>>(
    'SELECT version, labels, scores FROM topic_models WHERE is_active AND dataset_id IS NOT DISTINCT FROM $1',
    [datasetId],
  );
  return active;
}

export async function weightsOf(sql: Sql, version: string): Promise<Buffer> {
  return (await sql.manager.findOneByOrFail(TopicModelVersion, { version })).weights;
}

/** The models of the datasets that have labels of their own, each with those of the articles that are its. */
export function ownModelsFor(sql: Sql, articleIds: number[]) {
  return sql.query<{ datasetId: number; version: string; articleIds: number[] }>(
    `SELECT m.dataset_id AS "datasetId", version, json_agg(a.id) AS "articleIds"
     FROM topic_models m, articles a
     WHERE is_active AND m.dataset_id IS NOT NULL AND a.id = ANY($1)
       AND (SELECT true FROM dataset_links WHERE dataset_id = m.dataset_id AND candidate_link_id = a.candidate_link_id)
     GROUP BY version`,
    [articleIds],
  );
}

export function listVersions(sql: Sql, datasetId: number | null): Promise<TopicVersion[]> {
  return sql.query<TopicVersion>(
    `SELECT version, training_rows AS "trainingRows", cross_validated_accuracy AS "crossValidatedAccuracy",
            is_active AS "isActive", created_at AS "createdAt"
     FROM topic_models WHERE dataset_id IS NOT DISTINCT FROM $1 ORDER BY created_at`,
    [datasetId],
  );
}

/** A `version` of null goes back to the bundled model. */
export async function activateVersion(
  tx: Transaction,
  datasetId: number | null,
  version: string | null,
): Promise<void> {
  await lock(tx, 'topic-models');
  const known = (await listVersions(tx, datasetId)).map((row) => row.version);
  if (version !== null && !known.includes(version)) {
    throw new NotFoundError(
      `There is no version "${version}". Versions: ${['bundled', ...known].join(', ')}.`,
    );
  }
  await tx.query(
    'UPDATE topic_models SET is_active = false WHERE is_active AND dataset_id IS NOT DISTINCT FROM $1',
    [datasetId],
  );
  await tx.query('UPDATE topic_models SET is_active = true WHERE version = $1', [version]);
}

export async function storeVersion(
  tx: Transaction,
  datasetId: number | null,
  { model, crossValidated }: TopicTraining,
): Promise<void> {
  await tx.query(
    `INSERT INTO topic_models (version, weights, training_rows, cross_validated_accuracy, dataset_id, labels, scores)
     VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (version) DO NOTHING`,
    [
      model.version,
      model.encode(),
      crossValidated.items,
      crossValidated.accuracy,
      datasetId,
      model.labels,
      JSON.stringify(crossValidated),
    ],
  );
  await activateVersion(tx, datasetId, model.version);
}

/** When a model of the ten topics, or of a dataset's own labels, was last trained. */
export async function lastTrainedAt(sql: Sql, datasetId: number | null): Promise<Date | null> {
  const [last] = await sql.query<{ at: Date | null }>(
    'SELECT max(created_at) AS at FROM topic_models WHERE dataset_id IS NOT DISTINCT FROM $1',
    [datasetId],
  );
  return last!.at;
}
