import type { ProcessingStep } from '@sluice/contracts';
import { type Sql, storableText, type Transaction } from '@sluice/platform/database';
import type { Batch } from './step.js';

/** One dataset's backlog for one step. */
export interface Turn {
  dataset: string;
  step: ProcessingStep;
}

/** The first dataset that has the article `a`. An article whose datasets are all deleted takes its turns under ''. */
const OWN_DATASET = `coalesce((SELECT min(slug) FROM dataset_links JOIN datasets d ON d.id = dataset_id
                               WHERE candidate_link_id = a.candidate_link_id), '')`;

/** The status is the truth, so an article is found here even if its message was lost. */
export async function queueExtractedArticles(sql: Sql): Promise<void> {
  await sql.query(
    `INSERT INTO article_tasks (article_id, step, dataset)
     SELECT a.id, 'cleaning', ${OWN_DATASET} FROM articles a
     WHERE status = 'extracted' AND NOT EXISTS (SELECT FROM article_tasks WHERE article_id = a.id AND step = 'cleaning')
     FOR NO KEY UPDATE OF a SKIP LOCKED
     ON CONFLICT DO NOTHING`,
  );
}

export async function queueSteps(
  tx: Transaction,
  { dataset, articleIds }: Batch,
  steps: ProcessingStep[],
): Promise<void> {
  await tx.query(
    `INSERT INTO article_tasks (article_id, step, dataset)
     SELECT id, step, $3 FROM articles, unnest($2::text[]) step WHERE id = ANY($1)
     ON CONFLICT (article_id, step) DO UPDATE SET dataset = excluded.dataset, failure = NULL`,
    [articleIds, steps, dataset],
  );
}

/** Hops through the index from one backlog to the next, so the cost does not grow with their length. */
export function turnsWithWork(sql: Sql): Promise<Turn[]> {
  const first = (condition: string) =>
    `(SELECT dataset, step FROM article_tasks WHERE failure IS NULL ${condition} ORDER BY dataset, step LIMIT 1)`;
  return sql.query<Turn>(
    `WITH RECURSIVE turns AS (
       ${first('')} UNION ALL
       SELECT next.* FROM turns, LATERAL ${first('AND (dataset, step) > (turns.dataset, turns.step)')} next)
     SELECT * FROM turns`,
  );
}

/**
 * Takes tasks, or the one for `onlyId`, until the transaction ends. A commit finishes them. A rollback or a
 * killed process gives them back at once, so no lease has to run out.
 */
export async function claimTasks(
  tx: Transaction,
  turn: Turn,
  limit: number,
  onlyId?: number,
): Promise<number[]> {
  const claimed = await tx.query<{ id: number }>(
    `DELETE FROM article_tasks WHERE step = $2 AND article_id = ANY (ARRAY(
       SELECT t.article_id FROM article_tasks t,
         LATERAL (SELECT FROM articles WHERE id = t.article_id FOR NO KEY UPDATE SKIP LOCKED) a
       WHERE dataset = $1 AND step = $2 AND failure IS NULL AND ($4::bigint IS NULL OR t.article_id = $4)
       ORDER BY t.article_id LIMIT $3 FOR UPDATE OF t SKIP LOCKED))
     RETURNING article_id AS id`,
    [turn.dataset, turn.step, limit, onlyId],
  );
  return claimed.map(({ id }) => id);
}

export async function setAside(
  sql: Sql,
  articleId: number,
  step: ProcessingStep,
  reason: string,
): Promise<void> {
  await sql.query('UPDATE article_tasks SET failure = $3 WHERE article_id = $1 AND step = $2', [
    articleId,
    step,
    storableText(reason.slice(0, 2000)),
  ]);
}

export interface Backlog extends Turn {
  waiting: number;
  setAside: number;
}

export function backlogs(sql: Sql): Promise<Backlog[]> {
  return sql.query<Backlog>(
    `SELECT dataset, step, count(*) - count(failure) AS waiting, count(failure) AS "setAside"
     FROM article_tasks GROUP BY dataset, step ORDER BY dataset, step`,
  );
}
