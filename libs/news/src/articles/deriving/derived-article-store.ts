import type { ArticleWithdrawn } from '@sluice/contracts';
import { archiveOfKind, type Copy, pageParameters, type Story } from '@sluice/news/links';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import type { Article } from '../article.entity.js';

export interface DerivedArticle {
  source: string;
  copy: Copy;
  story: Story;
}

const FIELDS = {
  candidate_link_id: 'bigint',
  source: 'text',
  text: 'text',
  doubt: 'text',
  title: 'text',
  authors: 'text[]',
  byline: 'text',
  published_at: 'timestamptz',
  published_on: 'date',
  language: 'text',
  canonical_url: 'text',
  sections: 'text[]',
  tags: 'text[]',
  url: 'text',
  copy_kind: 'text',
  content_type: 'text',
  captured_at: 'timestamptz',
  capture_location: 'text',
};
const COLUMNS = [...Object.keys(FIELDS), 'html'];
const REPLACED = [...COLUMNS.filter((column) => column !== 'text'), 'archive', 'opening_hash'];
const replaced = (row: string) => REPLACED.map((column) => `${row}.${column}`).join(', ');
const HAS_SAME_TEXT = 'coalesce(a.original_text, a.text) = excluded.text';

function rowOf({ source, copy, story }: DerivedArticle): Record<keyof typeof FIELDS, unknown> {
  return {
    candidate_link_id: copy.candidateLinkId,
    source,
    text: story.text,
    doubt: story.nextPageUrl ? 'not all of its pages could be read' : story.cutShort,
    title: story.title,
    authors: story.authors,
    byline: story.byline,
    published_at: story.publishedAt,
    published_on: story.publishedOn,
    language: story.language,
    canonical_url: story.canonicalUrl,
    sections: story.sections,
    tags: story.tags,
    url: copy.url,
    copy_kind: copy.copyKind,
    content_type: copy.contentType,
    captured_at: copy.capturedAt,
    capture_location: copy.captureLocation,
  };
}

/** An article that differs from the stored one takes its place, keeps its id, and goes through the processor again. */
export async function saveDerivedArticles(tx: Transaction, articles: DerivedArticle[]): Promise<void> {
  if (articles.length === 0) return;
  const types = Object.entries(FIELDS).map((field) => field.join(' '));
  await tx.query(
    `WITH saved AS (
       INSERT INTO articles AS a (${COLUMNS.join(', ')}, archive, opening_hash)
       SELECT *, ${archiveOfKind('copy_kind')}, hashtext(left(text, 300))
       FROM ROWS FROM (json_to_recordset($1) AS (${types.join(', ')}), ${pageParameters(articles.length)})
       ON CONFLICT (candidate_link_id) DO UPDATE SET (${REPLACED.join(', ')}) = (${replaced('excluded')}),
         text = CASE WHEN ${HAS_SAME_TEXT} THEN a.text ELSE excluded.text END,
         original_text = CASE WHEN ${HAS_SAME_TEXT} THEN a.original_text END,
         status = 'extracted', labeled_at = NULL, analyzed_at = NULL
       WHERE NOT ${HAS_SAME_TEXT} OR (${replaced('a')}) IS DISTINCT FROM (${replaced('excluded')})
       RETURNING id, original_text IS NULL AS has_new_text)
     -- Their offsets are into the text that is gone.
     DELETE FROM article_entities WHERE article_id = ANY(ARRAY(SELECT id FROM saved WHERE has_new_text))`,
    [storableJson(articles.map(rowOf)), ...articles.map(({ copy }) => copy.html)],
  );
}

/** Deletes the links' articles, and returns what to tell each dataset that had one. */
export function deleteArticlesOfLinks(tx: Transaction, linkIds: number[]) {
  return tx.query<Omit<ArticleWithdrawn, 'reason'> & { correlationId: string }>(
    `WITH deleted AS (DELETE FROM articles WHERE candidate_link_id = ANY($1) RETURNING id, candidate_link_id, url, source)
     SELECT slug AS dataset, candidate_link_id AS "linkId", deleted.id AS "articleId", url, source, correlation_id AS "correlationId"
     FROM deleted JOIN dataset_links USING (candidate_link_id) JOIN datasets ON datasets.id = dataset_id`,
    [linkIds],
  );
}

export async function linksOfArticles(sql: Sql, articleIds: number[]): Promise<number[]> {
  const articles = await sql.query<Pick<Article, 'candidateLinkId'>>(
    'SELECT candidate_link_id AS "candidateLinkId" FROM articles WHERE id = ANY($1)',
    [articleIds],
  );
  return articles.map(({ candidateLinkId }) => candidateLinkId);
}
