import type { Conditions } from '@sluice/news/articles';
import type { Sql } from '@sluice/platform/database';

const ARTICLES_A_QUERY = 25;

export interface ArticlePage {
  articleId: number;
  url: string;
  capturedAt: Date;
  contentType: string | null;
  /** Gzipped. */
  html: Buffer;
}

/** The stored pages of the articles that match, with the later pages of a story that has several. A corpus has no pages. */
export async function* pagesOfArticles(sql: Sql, where: Conditions): AsyncGenerator<ArticlePage> {
  for (let after = 0; ;) {
    const next = where.and('a.id > ?', after);
    const pages = await sql.query<ArticlePage>(
      `SELECT a.id AS "articleId", page.url, page.at AS "capturedAt", page.content_type AS "contentType", page.html
       FROM (SELECT * FROM articles a WHERE ${next.sql} AND copy_kind <> 'corpus' ORDER BY a.id LIMIT ${ARTICLES_A_QUERY}) a, LATERAL (
         SELECT 1 AS number, a.url, coalesce(a.captured_at, fetched_at, a.extracted_at) AS at, a.content_type, a.html
         FROM candidate_links WHERE id = a.candidate_link_id
         UNION ALL SELECT page_number, url, coalesce(captured_at, fetched_at), content_type, html FROM link_pages
         WHERE candidate_link_id = a.candidate_link_id AND page_number > 1) page
       ORDER BY a.id, page.number`,
      next.values,
    );
    if (pages.length === 0) return;
    yield* pages;
    after = pages.at(-1)!.articleId;
  }
}
