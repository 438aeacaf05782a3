import type { ArticleDecision } from '@sluice/contracts';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { applyCorrections, lockArticlesOfLinks } from '../article-store.js';
import { applyCorrectedLabels } from '../dataset-label-store.js';
import type { Decision } from './decision.entity.js';

export type Subject = Pick<Decision, 'candidateLinkId' | 'question' | 'datasetId'>;
export type NewDecision = Subject & Pick<Decision, 'kind' | 'answer' | 'person'>;

/** For each question on the links $1, the answer that counts: the correction, or else the coders' majority. */
const STANDING = `
  SELECT DISTINCT ON (candidate_link_id, question, dataset_id) * FROM (
    SELECT candidate_link_id, question, dataset_id, kind, answer, max(decided_at) AS decided_at,
      array_remove(array_agg(person ORDER BY person), NULL) AS people,
      2 * count(*) > sum(count(*)) OVER (PARTITION BY candidate_link_id, question, dataset_id, kind) AS has_majority
    FROM article_decisions WHERE candidate_link_id = ANY($1) AND NOT is_undone GROUP BY 1, 2, 3, 4, 5) answers
  WHERE has_majority ORDER BY candidate_link_id, question, dataset_id, kind = 'coding'`;

/** Copies the answers that count into the links' articles, where filters and counts read them. */
async function applyDecisions(tx: Transaction, linkIds: number[]): Promise<void> {
  const standing = await tx.query<Subject & Pick<Decision, 'answer' | 'decidedAt'>>(
    `SELECT candidate_link_id AS "candidateLinkId", question, dataset_id AS "datasetId", answer, decided_at AS "decidedAt"
     FROM (${STANDING}) standing`,
    [linkIds],
  );
  await applyCorrections(
    tx,
    linkIds,
    standing.filter(({ datasetId }) => datasetId === null),
  );
  await applyCorrectedLabels(
    tx,
    linkIds,
    standing.filter(({ datasetId }) => datasetId !== null),
  );
}

/** A coder's answer replaces only their own. One that is given again unchanged stays as it is, undone or not. */
export async function saveDecisions(tx: Transaction, decisions: NewDecision[]): Promise<void> {
  const linkIds = [...new Set(decisions.map(({ candidateLinkId }) => candidateLinkId))];
  await lockArticlesOfLinks(tx, linkIds);
  await tx.query(
    `INSERT INTO article_decisions AS stored (candidate_link_id, question, dataset_id, kind, answer, person)
     SELECT * FROM json_to_recordset($1) r ("candidateLinkId" bigint, question text, "datasetId" integer, kind text, answer text, person text)
     ON CONFLICT (candidate_link_id, question, coalesce(dataset_id, 0), (CASE kind WHEN 'coding' THEN lower(person) ELSE '' END))
     DO UPDATE SET answer = excluded.answer, person = excluded.person, decided_at = now(), is_undone = false
       WHERE stored.kind = 'correction' OR stored.answer <> excluded.answer`,
    [storableJson(decisions)],
  );
  await applyDecisions(tx, linkIds);
}

export async function undoDecisions(
  tx: Transaction,
  { candidateLinkId, question, datasetId }: Subject,
): Promise<void> {
  await lockArticlesOfLinks(tx, [candidateLinkId]);
  await tx.query(
    `UPDATE article_decisions SET is_undone = true
     WHERE candidate_link_id = $1 AND question = $2 AND dataset_id IS NOT DISTINCT FROM $3`,
    [candidateLinkId, question, datasetId],
  );
  await applyDecisions(tx, [candidateLinkId]);
}

/** An article that was withdrawn and derived again gets back what people had decided of it. */
export async function restoreDecisions(tx: Transaction, articleIds: number[]): Promise<void> {
  const decided = await tx.query<{ id: number }>(
    `SELECT DISTINCT candidate_link_id AS id FROM articles a JOIN article_decisions USING (candidate_link_id) WHERE a.id = ANY($1)`,
    [articleIds],
  );
  if (decided.length > 0)
    await applyDecisions(
      tx,
      decided.map(({ id }) => id),
    );
}

export function standingDecisions(sql: Sql, linkId: number): Promise<ArticleDecision[]> {
  return sql.query<ArticleDecision>(
    `SELECT question, slug AS dataset, kind, answer, people, decided_at AS "decidedAt"
     FROM (${STANDING}) standing LEFT JOIN datasets d ON d.id = dataset_id ORDER BY question, slug NULLS FIRST`,
    [[linkId]],
  );
}

/** The decisions on a dataset's articles. Those on topics are of its own labels, if it has such. */
export function decisionsInDataset(sql: Sql, datasetId: number, usesOwnLabels: boolean) {
  return sql.query<Omit<Decision, 'id' | 'datasetId'>>(
    `SELECT candidate_link_id AS "candidateLinkId", question, kind, answer, person, decided_at AS "decidedAt", is_undone AS "isUndone"
     FROM article_decisions d JOIN dataset_links member USING (candidate_link_id)
     WHERE member.dataset_id = $1 AND d.dataset_id IS NOT DISTINCT FROM CASE WHEN $2 AND question = 'topic' THEN member.dataset_id END
     ORDER BY d.id`,
    [datasetId, usesOwnLabels],
  );
}
