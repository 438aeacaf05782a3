import type { ArticleLabeled, ArticleMessage } from '@sluice/contracts';
import type {
  ArticleKind,
  Geography,
  LabelledText,
  Provenance,
  PublishedArticle,
  StoryCopy,
  TopicPrediction,
} from '@sluice/news/analysis';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { ARTICLE_LIFECYCLE } from './article-lifecycle.js';
import type { Article } from './article.entity.js';
import type { Decision } from './decisions/decision.entity.js';

/** The model's own judgement, so that its places do not depend on when a person corrected it. */
const IS_BORROWED = `coalesce(model_originality <> 'original', false)`;

export function articlesToClean(sql: Sql, ids: number[]) {
  return sql.query<Required<PublishedArticle> & Pick<Article, 'id' | 'publishedAt'>>(
    `SELECT a.id, source, url, sections, coalesce(title, '') AS title, authors, byline, coalesce(original_text, text) AS text,
       published_at AS "publishedAt", canonical_url AS "canonicalUrl", s.name AS "outletName", s.city AS "outletCity",
       coalesce(s.other_hosts, '{}') AS "otherHosts",
       ARRAY(SELECT name FROM dataset_wire_services w WHERE (SELECT true FROM dataset_links
               WHERE dataset_id = w.dataset_id AND candidate_link_id = a.candidate_link_id) ORDER BY name) AS "wireNames"
     FROM articles a LEFT JOIN sources s ON s.host = source WHERE a.id = ANY($1) ORDER BY a.id`,
    [ids],
  );
}

export type CleanedArticle = ArticleKind & Pick<Article, 'id' | 'title' | 'text'>;

/** A text that cleaning left as it was is not written again, and keeps its labels. */
export async function saveCleaning(tx: Transaction, cleaned: CleanedArticle[]): Promise<void> {
  await tx.query(
    `UPDATE articles a SET status = 'cleaned', original_text = coalesce(a.original_text, a.text),
       text = CASE WHEN given.text = a.text THEN a.text ELSE given.text END,
       labeled_at = CASE WHEN given.text = a.text THEN labeled_at END, credit = given.credit, is_opinion = "isOpinion",
       is_obituary = "isObituary", is_press_release = "isPressRelease", is_notice = "isNotice", cleaned_at = now(), analyzed_at = NULL
     FROM json_to_recordset($1) given (id bigint, text text, credit jsonb, "isOpinion" boolean, "isObituary" boolean,
                                       "isPressRelease" boolean, "isNotice" boolean)
     WHERE a.id = given.id AND a.id = ANY($2) AND a.status = ANY($3)`,
    [storableJson(cleaned), cleaned.map(({ id }) => id), ARTICLE_LIFECYCLE.from('cleaned')],
  );
}

export async function unlabelledAmong(sql: Sql, ids: number[]): Promise<number[]> {
  const found = await sql.query<{ id: number }>(
    'SELECT id FROM articles WHERE id = ANY($1) AND labeled_at IS NULL',
    [ids],
  );
  return found.map(({ id }) => id);
}

/** Has a dataset's articles labelled again when they are next cleaned, even if their texts stay the same. */
export async function expireLabels(tx: Transaction, datasetId: number, outlet?: string): Promise<void> {
  await tx.query(
    `UPDATE articles a SET labeled_at = NULL FROM dataset_links member
     WHERE member.candidate_link_id = a.candidate_link_id AND dataset_id = $1 AND ($2::text IS NULL OR source = $2)`,
    [datasetId, outlet],
  );
}

/** These articles, and every other copy of the stories that they belong to. */
export function storyCopies(sql: Sql, ids: number[]) {
  return sql.query<Required<StoryCopy> & Pick<Article, 'title'> & { storyId: number; isBorrowed: boolean }>(
    `WITH stories AS (SELECT array_agg(coalesce(duplicate_of, id)) AS ids FROM articles WHERE id = ANY($1))
     SELECT a.id, coalesce(duplicate_of, a.id) AS "storyId", source, url, title, credit, published_at AS "publishedAt",
       extracted_at AS "extractedAt", ${IS_BORROWED} AS "isBorrowed", s.name AS "outletName", s.city AS "outletCity",
       (SELECT coalesce(json_agg(json_build_object('name', author.name, 'home', home, 'isExclusive', is_exclusive,
                 'isSyndicated', is_syndicated, 'homeName', (SELECT name FROM sources WHERE host = home)) ORDER BY name_key), '[]')
        FROM article_authors author JOIN writers USING (name_key) WHERE article_id = a.id AND kind = 'person') AS writers
     FROM articles a LEFT JOIN sources s ON s.host = source
     WHERE a.id = ANY((SELECT ids FROM stories)::bigint[]) OR duplicate_of = ANY((SELECT ids FROM stories)::bigint[])`,
    [ids],
  );
}

export async function saveProvenance(tx: Transaction, copies: Provenance[]): Promise<void> {
  await tx.query(
    `UPDATE articles a SET duplicate_of = p."duplicateOf", story_id = coalesce(p."duplicateOf", a.id), originality_signal = p.signal,
       originality_evidence = p.evidence, origin_name = p."originName",
       model_originality = p.originality,
       originality = coalesce(corrected_originality, p.originality),
       is_wire = coalesce(corrected_originality, p.originality) = 'wire',
       wire_service = CASE WHEN p.originality = 'wire' THEN coalesce(p."originName", 'unnamed') END
     FROM json_to_recordset($1) p (id bigint, "duplicateOf" bigint, originality text, "originName" text, signal text, evidence text)
     WHERE a.id = p.id AND a.id = ANY($2) AND (story_id, duplicate_of, model_originality, origin_name, originality_evidence)
       IS DISTINCT FROM (coalesce(p."duplicateOf", a.id), p."duplicateOf", p.originality, p."originName", p.evidence)`,
    [storableJson(copies), copies.map(({ id }) => id)],
  );
}

export function articleTexts(sql: Sql, ids: number[]) {
  return sql.query<
    Pick<Article, 'id' | 'source' | 'url' | 'sections' | 'text'> & { title: string; isBorrowed: boolean }
  >(
    `SELECT id, source, url, sections, coalesce(title, '') AS title, text, ${IS_BORROWED} AS "isBorrowed"
     FROM articles WHERE id = ANY($1)`,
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

/** People who decide of one article at once take turns, so that each sees the other's answer. */
export async function lockArticlesOfLinks(tx: Transaction, linkIds: number[]): Promise<void> {
  await tx.query('SELECT FROM articles WHERE candidate_link_id = ANY($1) ORDER BY id FOR NO KEY UPDATE', [
    linkIds,
  ]);
}

/** Keeps people's answers beside the model's, and makes them the ones that count. The links have no others. */
export async function applyCorrections(
  tx: Transaction,
  linkIds: number[],
  answers: Pick<Decision, 'candidateLinkId' | 'question' | 'answer' | 'decidedAt'>[],
): Promise<void> {
  await tx.query(
    `UPDATE articles a SET corrected_label = c.label, primary_label = coalesce(c.label, model_label),
       corrected_originality = c.originality, originality = coalesce(c.originality, model_originality),
       is_wire = coalesce(coalesce(c.originality, model_originality) = 'wire', is_wire),
       corrected_locality = c.locality, locality = nullif(coalesce(c.locality, model_locality), 'none'), corrected_at = c.at
     FROM (SELECT link, max(answer) FILTER (WHERE question = 'topic') AS label, max("decidedAt") AS at,
             max(answer) FILTER (WHERE question = 'originality') AS originality, max(answer) FILTER (WHERE question = 'locality') AS locality
           FROM unnest($1::bigint[]) link
             LEFT JOIN json_to_recordset($2) r ("candidateLinkId" bigint, question text, answer text, "decidedAt" timestamptz)
               ON "candidateLinkId" = link GROUP BY link) c
     WHERE a.candidate_link_id = link AND a.candidate_link_id = ANY($1)`,
    [linkIds, storableJson(answers)],
  );
}

export function correctedArticles(sql: Sql): Promise<LabelledText[]> {
  return sql.query<LabelledText>(
    `SELECT coalesce(title, '') AS title, text, corrected_label AS label FROM articles
     WHERE corrected_label IS NOT NULL ORDER BY id`,
  );
}

export async function savePlaces(
  tx: Transaction,
  articles: (Omit<Geography, 'entities'> & { id: number })[],
  modelVersion: string,
): Promise<void> {
  await tx.query(
    `UPDATE articles a SET analyzed_at = now(), entity_model_version = $3, model_locality = p.locality,
       locality = nullif(coalesce(corrected_locality, p.locality), 'none'), place_name = p.name, place_state = p.state,
       place_county_fips = p."countyFips", place_latitude = p.latitude, place_longitude = p.longitude
     FROM json_to_recordset($1) p (id bigint, locality text, name text, state text, "countyFips" text, latitude float8, longitude float8)
     WHERE a.id = p.id AND a.id = ANY($2)`,
    [
      storableJson(articles.map(({ id, place, locality }) => ({ id, locality, ...place }))),
      articles.map(({ id }) => id),
      modelVersion,
    ],
  );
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
