import { storableJson, type Transaction } from '@sluice/platform/database';
import type { Article } from './article.entity.js';
import { searchText } from './search-text.js';

export async function indexArticles(
  tx: Transaction,
  articles: Pick<Article, 'id' | 'title' | 'text'>[],
): Promise<void> {
  await tx.query(
    `INSERT INTO article_search (article_id, words)
     SELECT id, to_tsvector('english', text) FROM json_to_recordset($1) r (id bigint, text text)
     ON CONFLICT (article_id) DO UPDATE SET words = excluded.words`,
    [storableJson(articles.map(({ id, title, text }) => ({ id, text: searchText(`${title}\n${text}`) })))],
  );
}
