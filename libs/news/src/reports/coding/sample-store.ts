import type { ArticleToCode, Question, SampleAgreement } from '@sluice/contracts';
import { type Article, type Conditions, Sample, type SampleArticle, type Scope } from '@sluice/news/articles';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';

/** What the model, and no person, says of an article. A locality of `none` means that it found no place. */
export interface ModelAnswers
  extends Pick<Article, 'id' | 'url' | 'candidateLinkId'>, Record<Question, string | null> {
  outlet: string;
}

export function modelAnswers(
  sql: Sql,
  { dataset, ownLabels }: Scope,
  where: Conditions,
): Promise<ModelAnswers[]> {
  const selected = where.and('member.dataset_id = ?', dataset!.id);
  return sql.query<ModelAnswers>(
    `SELECT a.id, url, candidate_link_id AS "candidateLinkId", source AS outlet, ${ownLabels ? 'own' : 'a'}.model_label AS topic,
       model_originality AS originality, coalesce(model_locality, 'none') AS locality
     FROM dataset_links member JOIN articles a USING (candidate_link_id)
       LEFT JOIN dataset_labels own ON own.article_id = a.id AND own.dataset_id = member.dataset_id
     WHERE analyzed_at IS NOT NULL AND ${selected.sql}`,
    selected.values,
  );
}

export type SampleKey = Pick<Sample, 'datasetId' | 'stratifiedBy' | 'seed' | 'size'>;
export type Drawn = Pick<SampleArticle, 'candidateLinkId' | 'stratum' | 'stratumSize'>;

export const findSample = (sql: Sql, key: SampleKey) => sql.manager.findOneBy(Sample, key);

export function samplesNamed(sql: Sql, name: string) {
  return sql.query<Pick<Sample, 'size'> & { slug: string }>(
    'SELECT slug, size FROM samples JOIN datasets d ON d.id = dataset_id WHERE lower(samples.name) = lower($1)',
    [name],
  );
}

/** A sample that exists keeps its articles, and gains those that it lacks. */
export async function saveSample(
  tx: Transaction,
  sample: Omit<Sample, 'id' | 'drawnAt'>,
  articles: Drawn[],
): Promise<void> {
  const { datasetId, name, stratifiedBy, seed, size, population, strata } = sample;
  await tx.query(
    `WITH sample AS (
       INSERT INTO samples (dataset_id, name, stratified_by, seed, size, population, strata) VALUES ($1, $2, $3, $4, $5, $6, $7)
       ON CONFLICT (dataset_id, stratified_by, seed, size) DO UPDATE SET name = samples.name WHERE samples.size = 0 RETURNING id)
     INSERT INTO sample_articles (sample_id, candidate_link_id, stratum, stratum_size, position)
     SELECT id, drawn.* FROM sample,
       ROWS FROM (json_to_recordset($8) AS ("candidateLinkId" bigint, stratum text, "stratumSize" integer)) WITH ORDINALITY drawn
     ON CONFLICT DO NOTHING`,
    [datasetId, name, stratifiedBy, seed, size, population, strata, storableJson(articles)],
  );
}

export type Membership = Drawn & Pick<Sample, 'stratifiedBy' | 'population'>;

/** The places that these links have in the dataset's samples, the oldest sample first. */
export function membershipsOf(sql: Sql, datasetId: number, linkIds: number[]): Promise<Membership[]> {
  return sql.query<Membership>(
    `SELECT candidate_link_id AS "candidateLinkId", stratum, stratum_size AS "stratumSize", stratified_by AS "stratifiedBy", population
     FROM samples JOIN sample_articles ON sample_id = id WHERE dataset_id = $1 AND candidate_link_id = ANY($2) ORDER BY id`,
    [datasetId, linkIds],
  );
}

/** The text is the one from before cleaning, since a coder needs the credits that it removes. */
export function articlesToCode(sql: Sql, sampleId: number) {
  return sql.query<ArticleToCode & Pick<Article, 'candidateLinkId'>>(
    `SELECT a.id, url, coalesce(s.name, source) AS outlet, concat_ws(', ', city, county, s.state) AS outlet_place,
       to_char(coalesce(published_on, (published_at AT TIME ZONE 'UTC')::date), 'YYYY-MM-DD') AS published, title,
       coalesce(byline, array_to_string(authors, ', ')) AS byline, coalesce(original_text, text) AS text,
       samples.name AS sample, candidate_link_id AS "candidateLinkId"
     FROM samples JOIN sample_articles ON sample_id = samples.id JOIN articles a USING (candidate_link_id)
       LEFT JOIN sources s ON s.host = source WHERE samples.id = $1 ORDER BY position`,
    [sampleId],
  );
}

/** An agreement that was stored without its coders' answers. */
export async function recordedAgreement(sql: Sql, datasetId: number) {
  const [stored] = await sql.query<{ result: SampleAgreement }>(
    'SELECT result FROM dataset_agreements WHERE dataset_id = $1',
    [datasetId],
  );
  return stored?.result;
}
