import type { TopicTraining } from '@sluice/news/analysis';
import { lock, type Sql, type Transaction } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import type { TopicModelVersion } from './processing.entity.js';

type TopicVersion = Omit<TopicModelVersion, 'weights'>;

/** The trained version in use, with its file unless it is `loadedVersion`. With none, the bundled model is in use. */
export async function activeVersion(sql: Sql, loadedVersion: string | null) {
  const [active] = await sql.query<{ version: string; file: Buffer | null }>(
    'SELECT version, CASE WHEN version IS DISTINCT FROM $1 THEN weights END AS file FROM topic_models WHERE is_active',
    [loadedVersion],
  );
  return active;
}

export function listVersions(sql: Sql): Promise<TopicVersion[]> {
  return sql.query<TopicVersion>(
    `SELECT version, training_rows AS "trainingRows", cross_validated_accuracy AS "crossValidatedAccuracy",
            is_active AS "isActive", created_at AS "createdAt" FROM topic_models ORDER BY created_at`,
  );
}

/** Null goes back to the bundled model. */
export async function activateVersion(tx: Transaction, version: string | null): Promise<void> {
  await lock(tx, 'topic-models');
  const known = (await listVersions(tx)).map((row) => row.version);
  if (version !== null && !known.includes(version)) {
    throw new NotFoundError(
      `There is no version "${version}". Versions: ${['bundled', ...known].join(', ')}.`,
    );
  }
  await tx.query('UPDATE topic_models SET is_active = false WHERE is_active');
  await tx.query('UPDATE topic_models SET is_active = true WHERE version = $1', [version]);
}

export async function storeVersion(
  tx: Transaction,
  training: TopicTraining,
  trainingRows: number,
): Promise<void> {
  const { model, crossValidatedAccuracy } = training;
  await tx.query(
    `INSERT INTO topic_models (version, weights, training_rows, cross_validated_accuracy)
     VALUES ($1, $2, $3, $4) ON CONFLICT (version) DO NOTHING`,
    [model.version, model.encode(), trainingRows, crossValidatedAccuracy],
  );
  await activateVersion(tx, model.version);
}
