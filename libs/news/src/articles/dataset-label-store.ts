import type { LabelledText, TopicPrediction } from '@sluice/news/analysis';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import type { Decision } from './decisions/decision.entity.js';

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

/** Makes these the links' only corrections among the datasets' own labels. */
export async function applyCorrectedLabels(
  tx: Transaction,
  linkIds: number[],
  labels: Pick<Decision, 'candidateLinkId' | 'datasetId' | 'answer'>[],
): Promise<void> {
  await tx.query(
    `UPDATE dataset_labels SET corrected_label = NULL
     WHERE corrected_label IS NOT NULL AND article_id = ANY(ARRAY(SELECT id FROM articles WHERE candidate_link_id = ANY($1)))`,
    [linkIds],
  );
  await tx.query(
    `INSERT INTO dataset_labels (dataset_id, article_id, corrected_label)
     SELECT "datasetId", id, answer FROM json_to_recordset($1) r ("candidateLinkId" bigint, "datasetId" integer, answer text)
       JOIN articles ON candidate_link_id = "candidateLinkId"
     ON CONFLICT (article_id, dataset_id) DO UPDATE SET corrected_label = excluded.corrected_label`,
    [storableJson(labels)],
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
