import type { Author, WriterAtOutlet } from '@sluice/news/analysis';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';

/** It follows `saveCleaning`, which stores each article's credit. */
export async function replaceAuthors(
  tx: Transaction,
  articles: { id: number; authors: Author[] }[],
): Promise<void> {
  await tx.query('DELETE FROM article_authors WHERE article_id = ANY($1)', [articles.map(({ id }) => id)]);
  await tx.query(
    `INSERT INTO article_authors (article_id, name_key, name, kind, source, is_borrowed)
     SELECT r.*, source, credit IS NOT NULL FROM json_to_recordset($1) r (id bigint, key text, name text, kind text)
       JOIN articles USING (id)`,
    [storableJson(articles.flatMap(({ id, authors }) => authors.map((author) => ({ id, ...author }))))],
  );
}

/** For each person in these articles' bylines, their stories at each outlet. */
export function storiesOfWriters(sql: Sql, articleIds: number[]) {
  return sql.query<{ nameKey: string; outlets: WriterAtOutlet[] }>(
    `SELECT name_key AS "nameKey", (
       SELECT json_agg(at_outlet) FROM (
         SELECT source, count(*) AS stories, count(*) FILTER (WHERE is_borrowed) AS borrowed
         FROM article_authors WHERE name_key = writer.name_key GROUP BY source) at_outlet) AS outlets
     FROM (SELECT DISTINCT name_key FROM article_authors WHERE article_id = ANY($1) AND kind = 'person') writer`,
    [articleIds],
  );
}

export async function articlesByWriters(sql: Sql, nameKeys: string[]): Promise<number[]> {
  const found = await sql.query<{ id: number }>(
    'SELECT DISTINCT article_id AS id FROM article_authors WHERE name_key = ANY($1)',
    [nameKeys],
  );
  return found.map(({ id }) => id);
}
