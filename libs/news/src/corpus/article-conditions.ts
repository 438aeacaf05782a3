import { type ArticleFilter, InvalidInputError } from '@sluice/contracts';
import { nameKey } from '@sluice/news/analysis';
import { searchQuery } from '@sluice/news/articles';
import { findDataset } from '@sluice/news/datasets';
import { parseTypedUrl, siteHost } from '@sluice/news/links';
import { type Sql, storableText } from '@sluice/platform/database';
import { isISO8601 } from 'class-validator';

/** An article's place in time. The indexes are on this very expression. */
export const DATED_AT = 'coalesce(a.published_at, a.extracted_at)';
const DAY_MS = 86_400_000;

/** A WHERE clause over `articles a`, with its parameters. */
export class Conditions {
  constructor(
    private readonly clauses: readonly string[] = ['true'],
    readonly values: readonly unknown[] = [],
  ) {}

  /** These conditions and one more, in which each `?` stands for the next of `values`. */
  and(clause: string, ...values: unknown[]): Conditions {
    let count = this.values.length;
    return new Conditions(
      [...this.clauses, clause.replaceAll('?', () => `$${++count}`)],
      [...this.values, ...values.map((value) => (typeof value === 'string' ? storableText(value) : value))],
    );
  }

  get sql(): string {
    return this.clauses.join(' AND ');
  }
}

/** The day or millisecond that `text` names, as its start and the start of the next. */
function periodOf(field: string, text: string): [start: Date, end: Date] {
  const [day, time] = text.trim().split(/[T ](.*)/);
  // A query string turns the plus sign of an offset into a space.
  const zoned = time && (/(?:Z|[ +-]\d\d:?\d\d)$/.test(time) ? time.replace(' ', '+') : `${time}Z`);
  const start = new Date(`${day}T${zoned ?? '00:00Z'}`);
  if (!/^[1-9]\d{3}-\d\d-\d\d$/.test(day!) || !isISO8601(day, { strict: true }) || Number.isNaN(+start)) {
    throw InvalidInputError.of(field, 'must be a date such as 2025-03-01 or 2025-03-01T12:00:00Z');
  }
  return [start, new Date(+start + (time ? 1 : DAY_MS))];
}

export function withinDates({ from, to }: ArticleFilter, base = new Conditions()): Conditions {
  let where = base;
  const [start, end] = [from && periodOf('from', from)[0], to && periodOf('to', to)[1]];
  if (start && end && start >= end) throw InvalidInputError.of('from', 'must not be later than to');
  if (start) where = where.and(`${DATED_AT} >= ?`, start);
  if (end) where = where.and(`${DATED_AT} < ?`, end);
  return where;
}

const FLAGS = {
  wire: 'a.is_wire IS TRUE',
  opinion: 'a.is_opinion IS TRUE',
  obituary: 'a.is_obituary IS TRUE',
  duplicate: 'a.duplicate_of IS NOT NULL',
  setAside: 'EXISTS (SELECT FROM article_tasks t WHERE t.article_id = a.id AND t.failure IS NOT NULL)',
};

/** A search for all matches asks the index. One that stops after a page tests articles one by one. */
const SEARCHES = {
  // IS TRUE makes it a hashed test. As a join, it would look up every match of a common word by its key.
  all: '(a.id IN (SELECT * FROM articles_matching(?))) IS TRUE',
  page: `(SELECT words @@ websearch_to_tsquery('english', ?) FROM article_search WHERE article_id = a.id)`,
};

/** The filter's conditions. A caller that gives `dated` builds it with `withinDates`. */
export async function conditionsOf(
  sql: Sql,
  filter: ArticleFilter,
  wanted: keyof typeof SEARCHES,
  dated = withinDates(filter),
): Promise<Conditions> {
  const { dataset, source, label, entity, q } = filter;
  let where = dated;
  if (dataset !== undefined) {
    const { id } = await findDataset(sql, dataset);
    where = where.and(
      'a.candidate_link_id IN (SELECT candidate_link_id FROM dataset_links WHERE dataset_id = ?)',
      id,
    );
  }
  if (source) {
    const url = parseTypedUrl(source);
    where = where.and('a.source = ?', url ? siteHost(url) : source.toLowerCase());
  }
  if (label) where = where.and('a.primary_label = ?', label);
  if (entity)
    where = where.and(
      'a.id IN (SELECT article_id FROM article_entities WHERE name_key = ?)',
      nameKey(entity),
    );
  if (q?.trim()) where = where.and(SEARCHES[wanted], searchQuery(q));
  for (const [flag, clause] of Object.entries(FLAGS)) {
    const value = filter[flag as keyof typeof FLAGS];
    if (value !== undefined) where = where.and(value ? clause : `NOT (${clause})`);
  }
  return where;
}
