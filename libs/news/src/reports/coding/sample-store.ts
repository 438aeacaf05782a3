import type { Article } from '@sluice/news/articles';
import type { Sql } from '@sluice/platform/database';
import type { SampleAgreement } from './questions.js';

export interface ModelAnswers extends Pick<Article, 'id' | 'url'> {
  outlet: string;
  topic: string | null;
  originality: string | null;
  locality: string;
}

/** What the model, and no person, says of each analysed article. A locality of `none` means that it found no place. */
export function modelAnswers(sql: Sql, datasetId: number, usesOwnLabels: boolean): Promise<ModelAnswers[]> {
  return sql.query<ModelAnswers>(
    `SELECT a.id, url, source AS outlet, CASE WHEN $2 THEN own.model_label ELSE a.model_label END AS topic,
       model_originality AS originality, coalesce(model_locality, 'none') AS locality
     FROM dataset_links l JOIN articles a USING (candidate_link_id)
       LEFT JOIN dataset_labels own ON own.article_id = a.id AND own.dataset_id = l.dataset_id
     WHERE l.dataset_id = $1 AND analyzed_at IS NOT NULL`,
    [datasetId, usesOwnLabels],
  );
}

/** The text is the one from before cleaning, since a coder needs the credits that it removes. */
export function articlesToCode(sql: Sql, ids: number[]) {
  return sql.query<{
    id: number;
    url: string;
    outlet: string;
    outlet_place: string;
    published: string | null;
    title: string | null;
    byline: string;
    text: string;
  }>(
    `SELECT a.id, url, coalesce(s.name, source) AS outlet, concat_ws(', ', city, county, s.state) AS outlet_place,
       to_char(coalesce(published_on, (published_at AT TIME ZONE 'UTC')::date), 'YYYY-MM-DD') AS published, title,
       coalesce(byline, array_to_string(authors, ', ')) AS byline, coalesce(original_text, text) AS text
     FROM unnest($1::bigint[]) WITH ORDINALITY drawn (id, position) JOIN articles a USING (id)
       LEFT JOIN sources s ON s.host = source ORDER BY position`,
    [ids],
  );
}

export async function saveAgreement(sql: Sql, datasetId: number, result: SampleAgreement): Promise<void> {
  await sql.query(
    `INSERT INTO dataset_agreements (dataset_id, result) VALUES ($1, $2)
     ON CONFLICT (dataset_id) DO UPDATE SET result = excluded.result, measured_at = now()`,
    [datasetId, JSON.stringify(result)],
  );
}

export async function storedAgreement(sql: Sql, datasetId: number) {
  const [stored] = await sql.query<{ result: SampleAgreement; measuredAt: Date }>(
    'SELECT result, measured_at AS "measuredAt" FROM dataset_agreements WHERE dataset_id = $1',
    [datasetId],
  );
  return stored;
}
