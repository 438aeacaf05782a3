import type { ProcessingStep } from '@sluice/contracts';
import { lock, type Sql, storableText, type Transaction } from '@sluice/platform/database';
import type { ArticleTask } from './processing.entity.js';

/** One dataset's tasks of one step. */
export type TaskQueue = Pick<ArticleTask, 'dataset' | 'step'>;

/** Shared by the replicas that clean. Whatever queues steps for many articles takes it alone. */
export const CLEANING_LOCK = 'article-cleaning';

/** How far a replica looks for an outlet that is free. One discovery brings 500 of an outlet's links by default. */
const TASKS_LOOKED_THROUGH = 1000;

/** The first dataset that has the article `a`. An article whose datasets are all deleted waits under ''. */
const OWN_DATASET = `coalesce((SELECT min(slug) FROM dataset_links JOIN datasets d ON d.id = dataset_id
                               WHERE candidate_link_id = a.candidate_link_id), '')`;

/** The row is the truth, so an article is found if its message was lost or its origin was deleted. */
export async function queueExtractedArticles(sql: Sql): Promise<void> {
  await sql.query(
    `INSERT INTO article_tasks (article_id, step, dataset)
     SELECT a.id, 'cleaning', ${OWN_DATASET} FROM articles a
     WHERE (status = 'extracted' OR story_id <> id AND duplicate_of IS NULL)
       AND NOT EXISTS (SELECT FROM article_tasks WHERE article_id = a.id AND step = 'cleaning')
     FOR NO KEY UPDATE OF a SKIP LOCKED
     ON CONFLICT DO NOTHING`,
  );
}

export async function queueSteps(
  tx: Transaction,
  { dataset, articleIds }: { dataset: string; articleIds: number[] },
  steps: ProcessingStep[],
): Promise<void> {
  await tx.query(
    `INSERT INTO article_tasks (article_id, step, dataset)
     SELECT id, step, $3 FROM articles, unnest($2::text[]) step WHERE id = ANY($1)
     ON CONFLICT (article_id, step) DO UPDATE SET dataset = excluded.dataset, failure = NULL`,
    [articleIds, steps, dataset],
  );
}

/** Has a step done again for earlier articles. One that is not this dataset's waits in its own, and not behind this one's backlog. */
export async function queueAgain(
  tx: Transaction,
  dataset: string,
  articleIds: number[],
  step: ProcessingStep,
): Promise<void> {
  await tx.query(
    `INSERT INTO article_tasks (article_id, step, dataset)
     SELECT a.id, $3, coalesce((SELECT slug FROM dataset_links JOIN datasets d ON d.id = dataset_id
                                WHERE candidate_link_id = a.candidate_link_id AND slug = $2), ${OWN_DATASET})
     FROM articles a WHERE a.id = ANY($1)
     ON CONFLICT (article_id, step) DO UPDATE SET dataset = excluded.dataset, failure = NULL`,
    [articleIds, dataset, step],
  );
}

/** Queues steps for all of a dataset's articles, or its cleaned ones, and returns how many articles that is. */
export async function queueDatasetSteps(
  tx: Transaction,
  dataset: { id: number; slug: string },
  steps: ProcessingStep[],
  { onlyCleaned, source }: { onlyCleaned: boolean; source?: string },
): Promise<number> {
  await lock(tx, CLEANING_LOCK);
  const [queued] = await tx.query<{ articles: number }>(
    `WITH queued AS (
       INSERT INTO article_tasks (article_id, step, dataset)
       SELECT a.id, unnest($3::text[]), $2 FROM dataset_links JOIN articles a USING (candidate_link_id)
       WHERE dataset_id = $1 AND (a.status = 'cleaned' OR NOT $4) AND ($5::text IS NULL OR a.source = $5) ORDER BY a.id
       ON CONFLICT (article_id, step) DO UPDATE SET dataset = excluded.dataset, failure = NULL
       RETURNING article_id)
     SELECT count(DISTINCT article_id) AS articles FROM queued`,
    [dataset.id, dataset.slug, steps, onlyCleaned, source],
  );
  return queued!.articles;
}

/** Queues a step for the cleaned articles of these outlets. */
export async function queueOutletStep(tx: Transaction, hosts: string[], step: ProcessingStep): Promise<void> {
  await tx.query(
    `INSERT INTO article_tasks (article_id, step, dataset)
     SELECT a.id, $2, ${OWN_DATASET} FROM articles a WHERE source = ANY($1) AND status = 'cleaned' ORDER BY a.id
     ON CONFLICT DO NOTHING`,
    [hosts, step],
  );
}

export async function renameTaskDataset(tx: Transaction, from: string, to: string): Promise<void> {
  await tx.query('UPDATE article_tasks SET dataset = $2 WHERE dataset = $1', [from, to]);
}

/** Hops through the index from one backlog to the next, so the cost does not grow with their length. */
export function queuesWithTasks(sql: Sql): Promise<TaskQueue[]> {
  return sql.query<TaskQueue>(
    `WITH RECURSIVE queues AS (
       (SELECT dataset, step FROM article_tasks WHERE failure IS NULL ORDER BY dataset, step LIMIT 1) UNION ALL
       SELECT next.* FROM queues, LATERAL (
         SELECT dataset, step FROM article_tasks WHERE failure IS NULL AND (dataset, step) > (queues.dataset, queues.step)
         ORDER BY dataset, step LIMIT 1) next)
     SELECT * FROM queues`,
  );
}

/**
 * Takes tasks, of any articles or of `onlyIds`, until the transaction ends. A commit finishes them. A rollback or a
 * killed process gives them back at once, so no lease has to run out: that is why this is no TableQueue.
 */
export async function claimTasks(
  tx: Transaction,
  queue: TaskQueue,
  limit: number,
  onlyIds?: number[],
): Promise<number[]> {
  const claimed = await tx.query<{ id: number }>(
    `DELETE FROM article_tasks WHERE step = $2 AND article_id = ANY (ARRAY(
       SELECT t.article_id FROM article_tasks t,
         LATERAL (SELECT FROM articles WHERE id = t.article_id FOR NO KEY UPDATE SKIP LOCKED) a
       WHERE dataset = $1 AND step = $2 AND failure IS NULL AND ($4::bigint[] IS NULL OR t.article_id = ANY($4))
       ORDER BY t.article_id LIMIT $3 FOR UPDATE OF t SKIP LOCKED))
     RETURNING article_id AS id`,
    [queue.dataset, queue.step, limit, onlyIds],
  );
  return claimed.map(({ id }) => id);
}

/**
 * The next articles to clean, of a few outlets that no other replica is cleaning. It holds those outlets until the transaction
 * ends, since what is learned of a site's boilerplate depends on the order of its articles.
 */
export async function reserveOutlets(
  tx: Transaction,
  dataset: string,
  limit: number,
  onlyIds?: number[],
): Promise<number[]> {
  const reserved = await tx.query<{ id: number }>(
    `SELECT id FROM (
       SELECT id, source FROM (
         SELECT article_id AS id, (SELECT source FROM articles WHERE id = article_id) FROM article_tasks
         WHERE dataset = $1 AND step = 'cleaning' AND failure IS NULL AND ($3::bigint[] IS NULL OR article_id = ANY($3))
         ORDER BY article_id LIMIT $4) next
       ORDER BY min(id) OVER (PARTITION BY source), id OFFSET 0) by_outlet
     WHERE pg_try_advisory_xact_lock(hashtextextended('cleaning ' || source, 0)) LIMIT $2`,
    [dataset, limit, onlyIds, TASKS_LOOKED_THROUGH],
  );
  return reserved.map(({ id }) => id);
}

/** Locks those of the articles that wait to be cleaned. False if another replica has one of them. */
export async function holdUncleaned(tx: Transaction, ids: number[]): Promise<boolean> {
  const taken = await tx.query(
    `SELECT FROM article_tasks t WHERE article_id = ANY($1) AND step = 'cleaning' AND failure IS NULL
       AND (SELECT id FROM articles WHERE id = t.article_id FOR NO KEY UPDATE SKIP LOCKED) IS NULL LIMIT 1`,
    [ids],
  );
  return taken.length === 0;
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

export interface Backlog extends TaskQueue {
  waiting: number;
  setAside: number;
}

export function backlogs(sql: Sql): Promise<Backlog[]> {
  return sql.query<Backlog>(
    `SELECT dataset, step, count(*) - count(failure) AS waiting, count(failure) AS "setAside"
     FROM article_tasks GROUP BY dataset, step ORDER BY dataset, step`,
  );
}
