import type { ArticleExportQuery } from '@sluice/contracts';
import type { Entity } from '@sluice/news/analysis';
import type { Sql } from '@sluice/platform/database';
import { exportTable, type Row } from '@sluice/platform/files';
import type { Readable } from 'node:stream';
import { type Conditions, conditionsOf } from './article-conditions.js';
import { ENTITY_LIST } from './article-search-store.js';

const PAGE_ROWS = 200;

const own = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, `a.${name}`]));
const ofSource = (name: string) => `(SELECT ${name} FROM sources WHERE host = a.source)`;

const COLUMNS: Record<string, string> = {
  ...own('id url source'),
  source_name: ofSource('name'),
  city: ofSource('city'),
  county: ofSource('county'),
  ...own('title authors published_at extracted_at language status'),
  ...own('primary_label model_label corrected_label label_confidence'),
  ...own('alternate_label alternate_confidence label_model_version'),
  ...own('is_wire wire_service is_opinion is_obituary duplicate_of'),
  entities: ENTITY_LIST,
  ...own('text'),
};

interface ExportedArticle extends Row {
  id: number;
  authors: string[];
  entities: Entity[];
}

/** No cursor or transaction stays open between pages, so a slow reader holds nothing up. */
async function* pagedArticles(sql: Sql, where: Conditions): AsyncGenerator<ExportedArticle> {
  const selected = Object.entries(COLUMNS).map(([name, expression]) => `${expression} AS ${name}`);
  for (let after = 0; ;) {
    const page = where.and('a.id > ?', after);
    const rows = await sql.query<ExportedArticle>(
      `SELECT ${selected.join(', ')} FROM articles a WHERE ${page.sql} ORDER BY a.id LIMIT ${PAGE_ROWS}`,
      page.values,
    );
    yield* rows;
    if (rows.length < PAGE_ROWS) return;
    after = rows.at(-1)!.id;
  }
}

function forOneLine(article: ExportedArticle): Row {
  const entities = new Set(article.entities.map(({ text, category }) => `${text} (${category})`));
  return { ...article, authors: article.authors.join('; '), entities: [...entities].join('; ') };
}

export interface ArticleExport {
  stream: Readable;
  /** How many articles the stream has taken so far. */
  readonly count: number;
}

/** A bad filter is refused here, before any byte is written. */
export async function exportArticles(sql: Sql, query: ArticleExportQuery): Promise<ArticleExport> {
  const where = await conditionsOf(sql, query, 'page');
  async function* rows() {
    for await (const article of pagedArticles(sql, where)) {
      result.count++;
      yield query.format === 'jsonl' ? article : forOneLine(article);
    }
  }
  const result = {
    count: 0,
    stream: exportTable(query.format, { columns: Object.keys(COLUMNS), rows: rows() }),
  };
  return result;
}
