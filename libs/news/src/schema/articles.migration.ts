import { preferLz4, SqlMigration } from '@sluice/platform/database';

/** What article-processor owns: its columns of `articles`, and the tables below. */
export class ArticlesMigration extends SqlMigration {
  readonly name = 'Articles1798000003000';

  protected readonly script = `
    ALTER TABLE articles
      -- The text as extracted. From cleaning on, "text" is this without the site's boilerplate.
      ADD COLUMN original_text text,
      ADD COLUMN is_wire boolean,
      ADD COLUMN wire_service text,
      ADD COLUMN is_opinion boolean,
      ADD COLUMN is_obituary boolean,
      ADD COLUMN duplicate_of bigint REFERENCES articles ON DELETE SET NULL,
      ADD COLUMN cleaned_at timestamptz,
      -- primary_label is corrected_label where there is one, and otherwise model_label.
      ADD COLUMN model_label text,
      ADD COLUMN label_confidence float8,
      ADD COLUMN alternate_label text,
      ADD COLUMN alternate_confidence float8,
      ADD COLUMN label_model_version text,
      ADD COLUMN labeled_at timestamptz,
      ADD COLUMN corrected_label text,
      ADD COLUMN corrected_at timestamptz,
      ADD COLUMN entity_model_version text,
      ADD COLUMN analyzed_at timestamptz,
      -- Long texts leave the row, so that a step's update and a report's scan move few bytes.
      SET (toast_tuple_target = 512);
    ${preferLz4('articles', 'text')}
    ${preferLz4('articles', 'original_text')}
    CREATE INDEX articles_by_date ON articles ((coalesce(published_at, extracted_at)), id);
    CREATE INDEX articles_by_label ON articles (primary_label, (coalesce(published_at, extracted_at)), id)
      WHERE primary_label IS NOT NULL;
    CREATE INDEX articles_uncleaned ON articles (id) WHERE status = 'extracted';
    CREATE INDEX articles_duplicates ON articles (duplicate_of) WHERE duplicate_of IS NOT NULL;

    -- A row for each step that an article waits for. One with a failure is set aside.
    CREATE TABLE article_tasks (
      article_id bigint NOT NULL REFERENCES articles ON DELETE CASCADE,
      step text NOT NULL,
      -- The slug of the dataset in whose turn it runs.
      dataset text COLLATE "C" NOT NULL,
      failure text,
      PRIMARY KEY (article_id, step)
    );
    CREATE INDEX article_tasks_waiting ON article_tasks (dataset, step, article_id) WHERE failure IS NULL;

    CREATE TABLE site_paragraphs (
      source text COLLATE "C" NOT NULL,
      hash bigint NOT NULL,
      stories integer NOT NULL,
      article_ids bigint[] NOT NULL,
      PRIMARY KEY (source, hash)
    );

    CREATE TABLE article_fingerprints (
      article_id bigint PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
      fingerprint bytea
    );

    -- The first article to have each band of a fingerprint. It only proposes candidates, so a stale row is harmless.
    CREATE TABLE fingerprint_bands (
      band bigint PRIMARY KEY,
      article_id bigint NOT NULL
    );

    CREATE TABLE article_search (
      article_id bigint PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
      words tsvector NOT NULL
    );
    ${preferLz4('article_search', 'words')}
    CREATE INDEX article_search_words ON article_search USING gin (words) WITH (gin_pending_list_limit = 1024);

    -- The planner does not price the unpacking of a tsvector, and for a common word would read them all.
    CREATE FUNCTION articles_matching(query text) RETURNS SETOF bigint LANGUAGE sql STABLE
      SET enable_seqscan = off SET work_mem = '32MB'
      AS $$ SELECT article_id FROM article_search WHERE words @@ websearch_to_tsquery('english', query) $$;

    CREATE TABLE article_entities (
      article_id bigint NOT NULL REFERENCES articles ON DELETE CASCADE,
      text text NOT NULL,
      category text NOT NULL,
      start_offset integer NOT NULL,
      end_offset integer NOT NULL,
      gazetteer_name text,
      -- The same for every spelling of a name.
      name_key text COLLATE "C" NOT NULL,
      PRIMARY KEY (article_id, start_offset)
    );
    CREATE INDEX article_entities_name ON article_entities (name_key, article_id);

    CREATE TABLE topic_models (
      version text PRIMARY KEY,
      weights bytea NOT NULL,
      training_rows integer NOT NULL,
      cross_validated_accuracy float8 NOT NULL,
      is_active boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL DEFAULT now()
    );
    CREATE UNIQUE INDEX topic_models_active ON topic_models (is_active) WHERE is_active;`;
}
