import type { Author } from '@sluice/news/analysis';
import { storableJson, type Transaction } from '@sluice/platform/database';

export async function replaceAuthors(
  tx: Transaction,
  articles: { id: number; authors: Author[] }[],
): Promise<void> {
  await tx.query('DELETE FROM article_authors WHERE article_id = ANY($1)', [articles.map(({ id }) => id)]);
  await tx.query(
    `INSERT INTO article_authors (article_id, name_key, name, kind)
     SELECT * FROM json_to_recordset($1) r (id bigint, key text, name text, kind text)`,
    [storableJson(articles.flatMap(({ id, authors }) => authors.map((author) => ({ id, ...author }))))],
  );
}
