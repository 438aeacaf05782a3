import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import type { Article } from './article.entity.js';
import { searchText } from './search-text.js';
import { alternativesOf, pairFilter } from './word-pairs.js';

export async function indexArticles(
  tx: Transaction,
  articles: Pick<Article, 'id' | 'title' | 'text'>[],
): Promise<void> {
  const parsed = await tx.query<{ id: number; words: string }>(
    `SELECT id, to_tsvector('english', text)::text AS words FROM json_to_recordset($1) r (id bigint, text text)`,
    [storableJson(articles.map(({ id, title, text }) => ({ id, text: searchText(`${title}\n${text}`) })))],
  );
  await tx.query(
    `INSERT INTO article_search (article_id, words, pairs)
     SELECT id, words, decode(pairs, 'hex') FROM json_to_recordset($1) r (id bigint, words tsvector, pairs text)
     ON CONFLICT (article_id) DO UPDATE SET words = excluded.words, pairs = excluded.pairs`,
    [JSON.stringify(parsed.map((row) => ({ ...row, pairs: pairFilter(row.words).toString('hex') })))],
  );
}

/** The articles that match a search with a phrase in it, as the text of an array. Nothing for any other search. */
export async function phraseMatches(sql: Sql, search: string) {
  const [parsed] = await sql.query<{ query: string }>(
    `SELECT websearch_to_tsquery('english', $1)::text AS query`,
    [search],
  );
  const alternatives = alternativesOf(parsed!.query);
  if (alternatives.every(({ probes }) => probes.length === 0)) return undefined;
  const [matches] = await sql.query<{ count: number; ids: string }>(
    `SELECT count(*), coalesce(array_agg(id), '{}')::text AS ids
     FROM json_to_recordset($1) r ("allWords" tsquery, probes integer[], query tsquery),
       articles_with_phrase("allWords", probes, nullif(query, "allWords")) id`,
    [JSON.stringify(alternatives)],
  );
  return matches;
}
