import type { LabelledText, TopicPrediction } from '@sluice/news/analysis';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';

export async function saveDatasetLabels(
  tx: Transaction,
  datasetId: number,
  labels: (TopicPrediction & { id: number; modelVersion: string })[],
): Promise<void> {
  await tx.query(
    `INSERT INTO dataset_labels (dataset_id, article_id, model_label, confidence, model_version)
     SELECT $1, * FROM json_to_recordset($2) r (id bigint, "primaryLabel" text, confidence float8, "modelVersion" text)
     ON CONFLICT (article_id, dataset_id) DO UPDATE SET model_label = excluded.model_label,
       confidence = excluded.confidence, model_version = excluded.model_version`,
    [datasetId, storableJson(labels)],
  );
}

export async function correctDatasetLabels(
  tx: Transaction,
  datasetId: number,
  labels: { id: number; value: string }[],
): Promise<void> {
  await tx.query(
    `INSERT INTO dataset_labels (dataset_id, article_id, corrected_label)
     SELECT $1, * FROM json_to_recordset($2) r (id bigint, value text)
     ON CONFLICT (article_id, dataset_id) DO UPDATE SET corrected_label = excluded.corrected_label`,
    [datasetId, storableJson(labels)],
  );
}

export function correctedInDataset(sql: Sql, datasetId: number): Promise<LabelledText[]> {
  return sql.query<LabelledText>(
    `SELECT coalesce(title, '') AS title, text, l.corrected_label AS label
     FROM dataset_labels l JOIN articles a ON a.id = article_id
     WHERE dataset_id = $1 AND l.corrected_label IS NOT NULL ORDER BY a.id`,
    [datasetId],
  );
}
