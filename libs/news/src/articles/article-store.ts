import type { ArticleLabeled, ArticleMessage, TopicLabel } from '@sluice/contracts';
import type { ArticleKind, LabelledText, PublishedArticle, TopicPrediction } from '@sluice/news/analysis';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { ARTICLE_LIFECYCLE } from './article-lifecycle.js';
import type { Article } from './article.entity.js';
import { searchText } from './search-text.js';

/** What extraction reads from a page. */
type Extracted = Pick<Article, 'title' | 'authors' | 'byline' | 'text' | 'language' | 'canonicalUrl'> & {
  publishedAt: Date | string | null;
  publishedOn?: string | null;
};

export type NewArticle = Extracted &
  Pick<Article, 'candidateLinkId' | 'source' | 'url' | 'contentType' | 'html'>;

const EXTRACTED_FIELDS = `title text, authors text[], byline text, "publishedAt" timestamptz, "publishedOn" date,
  text text, language text, "canonicalUrl" text`;

/** Gives the articles that were new. A link that has one keeps it. */
export function insertArticles(tx: Transaction, articles: NewArticle[]) {
  // Each page is a parameter of its own, which travels as bytes and not as hex.
  return tx.query<Pick<Article, 'id' | 'candidateLinkId'>>(
    `INSERT INTO articles (title, authors, byline, published_at, published_on, text, language, canonical_url,
                           candidate_link_id, source, url, content_type, html)
     SELECT * FROM ROWS FROM (
       json_to_recordset($1) AS (${EXTRACTED_FIELDS}, "candidateLinkId" bigint, source text, url text, "contentType" text),
       unnest(ARRAY[${articles.map((_, index) => `$${index + 2}::bytea`).join(',')}]::bytea[]))
     ON CONFLICT (candidate_link_id) DO NOTHING RETURNING id, candidate_link_id AS "candidateLinkId"`,
    [storableJson(articles.map(({ html, ...article }) => article)), ...articles.map(({ html }) => html)],
  );
}

export async function deleteArticlesOfLinks(tx: Transaction, linkIds: number[]): Promise<void> {
  await tx.query('DELETE FROM articles WHERE candidate_link_id = ANY($1)', [linkIds]);
}

export function storedPages(sql: Sql, ids: number[]) {
  return sql.query<Pick<Article, 'id' | 'url' | 'html' | 'contentType'>>(
    'SELECT id, url, html, content_type AS "contentType" FROM articles WHERE id = ANY($1)',
    [ids],
  );
}

/** `text` waits for cleaning, so it never disagrees with the entities' offsets. A title or date may be the feed's. */
export async function saveExtraction(
  tx: Transaction,
  articles: (Extracted & { id: number })[],
): Promise<void> {
  await tx.query(
    `UPDATE articles a SET original_text = r.text, title = coalesce(nullif(r.title, ''), a.title), authors = r.authors,
       published_at = coalesce(r."publishedAt", a.published_at), published_on = coalesce(r."publishedOn", a.published_on),
       language = r.language, canonical_url = r."canonicalUrl", byline = r.byline
     FROM json_to_recordset($1) r (id bigint, ${EXTRACTED_FIELDS}) WHERE a.id = r.id AND a.id = ANY($2)`,
    [storableJson(articles), articles.map(({ id }) => id)],
  );
}

export function articlesToClean(sql: Sql, ids: number[]) {
  return sql.query<PublishedArticle & Pick<Article, 'id' | 'source'>>(
    `SELECT id, source, url, coalesce(title, '') AS title, authors, byline, coalesce(original_text, text) AS text
     FROM articles WHERE id = ANY($1) ORDER BY id`,
    [ids],
  );
}

export type CleanedArticle = ArticleKind & Pick<Article, 'id' | 'title' | 'text' | 'duplicateOf'>;

export async function saveCleaning(tx: Transaction, cleaned: CleanedArticle[]): Promise<void> {
  const rows = cleaned.map((article) => ({
    ...article,
    words: searchText(`${article.title}\n${article.text}`),
  }));
  await tx.query(
    `WITH given AS (
       SELECT * FROM json_to_recordset($1) r (id bigint, text text, words text, "wireService" text,
                                              "isOpinion" boolean, "isObituary" boolean, "duplicateOf" bigint)),
     indexed AS (
       INSERT INTO article_search SELECT id, to_tsvector('english', words) FROM given
       ON CONFLICT (article_id) DO UPDATE SET words = excluded.words)
     UPDATE articles a SET status = 'cleaned', original_text = coalesce(a.original_text, a.text), text = given.text,
       is_wire = "wireService" IS NOT NULL, wire_service = "wireService", is_opinion = "isOpinion",
       is_obituary = "isObituary", duplicate_of = "duplicateOf", cleaned_at = now(), analyzed_at = NULL
     FROM given WHERE a.id = given.id AND a.id = ANY($2) AND a.status = ANY($3)`,
    [storableJson(rows), cleaned.map(({ id }) => id), ARTICLE_LIFECYCLE.from('cleaned')],
  );
}

export async function moveCopies(tx: Transaction, fromId: number, toId: number): Promise<void> {
  await tx.query('UPDATE articles SET duplicate_of = $2 WHERE duplicate_of = $1', [fromId, toId]);
}

export function articleTexts(sql: Sql, ids: number[]) {
  return sql.query<Pick<Article, 'id' | 'source' | 'text'> & { title: string }>(
    `SELECT id, source, coalesce(title, '') AS title, text FROM articles WHERE id = ANY($1)`,
    [ids],
  );
}

export function saveLabels(
  tx: Transaction,
  labels: (TopicPrediction & { id: number; modelVersion: string })[],
) {
  return tx.query<Omit<ArticleLabeled, keyof ArticleMessage> & { id: number }>(
    `UPDATE articles a SET primary_label = coalesce(corrected_label, p."primaryLabel"), model_label = p."primaryLabel",
       label_confidence = p.confidence, alternate_label = p."alternateLabel",
       alternate_confidence = p."alternateConfidence", label_model_version = p."modelVersion", labeled_at = now()
     FROM json_to_recordset($1) p (id bigint, "primaryLabel" text, confidence float8, "alternateLabel" text,
                                   "alternateConfidence" float8, "modelVersion" text)
     WHERE a.id = p.id AND a.id = ANY($2)
     RETURNING a.id, primary_label AS "primaryLabel", model_label AS "modelLabel", p."alternateLabel",
               p.confidence, p."modelVersion"`,
    [JSON.stringify(labels), labels.map(({ id }) => id)],
  );
}

/** Keeps a person's label beside the model's, and makes it the primary one. Null takes the correction back. */
export async function correctLabel(sql: Sql, id: number, label: TopicLabel | null): Promise<void> {
  await sql.query(
    `UPDATE articles SET corrected_label = $2, primary_label = coalesce($2, model_label),
                         corrected_at = CASE WHEN $2::text IS NOT NULL THEN now() END
     WHERE id = $1`,
    [id, label],
  );
}

export function correctedArticles(sql: Sql): Promise<LabelledText[]> {
  return sql.query<LabelledText>(
    `SELECT coalesce(title, '') AS title, text, corrected_label AS label FROM articles
     WHERE corrected_label IS NOT NULL ORDER BY id`,
  );
}

export async function markAnalyzed(tx: Transaction, ids: number[], modelVersion: string): Promise<void> {
  await tx.query('UPDATE articles SET analyzed_at = now(), entity_model_version = $2 WHERE id = ANY($1)', [
    ids,
    modelVersion,
  ]);
}

/** Each dataset that has one of the articles, with the run that brought the link there. */
export function audiencesOf(sql: Sql, ids: number[]) {
  return sql.query<ArticleMessage & { correlationId: string }>(
    `SELECT slug AS dataset, a.id AS "articleId", a.url, a.source, correlation_id AS "correlationId"
     FROM articles a, LATERAL (
       SELECT slug, correlation_id FROM dataset_links JOIN datasets ON datasets.id = dataset_id
       WHERE candidate_link_id = a.candidate_link_id OFFSET 0) member
     WHERE a.id = ANY($1) ORDER BY a.id`,
    [ids],
  );
}
