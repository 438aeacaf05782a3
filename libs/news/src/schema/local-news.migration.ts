import { SqlMigration } from '@sluice/platform/database';

/** Originality, places, authors and a dataset's own labels. The processor fills them for articles that it finds without. */
export class LocalNewsMigration extends SqlMigration {
  readonly name = 'LocalNews1799300000002';

  protected readonly script = `
    ALTER TABLE articles
      -- Whom the page itself credits. A story's copies are judged together from these.
      ADD COLUMN credit jsonb,
      -- The id of its story's origin. Unlike duplicate_of it outlives that article, which shows that one was deleted.
      ADD COLUMN story_id bigint,
      -- Like primary_label, originality and locality are the correction where there is one, and otherwise the model's.
      ADD COLUMN originality text,
      ADD COLUMN model_originality text CHECK (model_originality IN ('original', 'wire', 'reprint')),
      ADD COLUMN corrected_originality text CHECK (corrected_originality IN ('original', 'wire', 'reprint')),
      ADD COLUMN originality_signal text,
      ADD COLUMN originality_evidence text,
      ADD COLUMN origin_name text,
      ADD COLUMN locality text,
      ADD COLUMN model_locality text CHECK (model_locality IN ('local', 'state', 'beyond')),
      ADD COLUMN corrected_locality text CHECK (corrected_locality IN ('local', 'state', 'beyond')),
      ADD COLUMN place_name text,
      ADD COLUMN place_state text,
      ADD COLUMN place_county_fips text,
      ADD COLUMN place_latitude float8,
      ADD COLUMN place_longitude float8;
    DROP INDEX articles_uncleaned;
    CREATE INDEX articles_unjudged ON articles (id)
      WHERE status = 'extracted' OR model_originality IS NULL OR story_id <> id AND duplicate_of IS NULL;

    ALTER TABLE article_entities
      ADD COLUMN place_name text,
      ADD COLUMN state text,
      ADD COLUMN county_fips text,
      ADD COLUMN latitude float8,
      ADD COLUMN longitude float8;

    CREATE TABLE article_authors (
      article_id bigint NOT NULL REFERENCES articles ON DELETE CASCADE,
      name_key text COLLATE "C" NOT NULL,
      name text NOT NULL,
      kind text NOT NULL CHECK (kind IN ('person', 'staff', 'agency')),
      PRIMARY KEY (article_id, name_key)
    );
    CREATE INDEX article_authors_name ON article_authors (name_key, article_id);

    CREATE TABLE source_places (
      source_id integer PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
      -- The list's city, county and state when the outlet was located, so that a change is noticed.
      listed text[] NOT NULL,
      name text,
      state text,
      county_fips text,
      latitude float8,
      longitude float8,
      note text
    );

    CREATE TABLE dataset_wire_services (
      dataset_id integer NOT NULL REFERENCES datasets ON DELETE CASCADE,
      name text NOT NULL,
      PRIMARY KEY (dataset_id, name)
    );

    -- A model with a dataset has that dataset's own labels, and gives them beside the ten topics.
    ALTER TABLE topic_models
      ADD COLUMN dataset_id integer REFERENCES datasets ON DELETE CASCADE,
      ADD COLUMN labels text[],
      ADD COLUMN scores jsonb;
    DROP INDEX topic_models_active;
    CREATE UNIQUE INDEX topic_models_active ON topic_models ((coalesce(dataset_id, 0))) WHERE is_active;

    CREATE TABLE dataset_labels (
      article_id bigint NOT NULL REFERENCES articles ON DELETE CASCADE,
      dataset_id integer NOT NULL REFERENCES datasets ON DELETE CASCADE,
      model_label text,
      confidence float8,
      model_version text,
      corrected_label text,
      PRIMARY KEY (article_id, dataset_id)
    );

    -- How far people who coded a sample agreed with each other and with the model.
    CREATE TABLE dataset_agreements (
      dataset_id integer PRIMARY KEY REFERENCES datasets ON DELETE CASCADE,
      result jsonb NOT NULL,
      measured_at timestamptz NOT NULL DEFAULT now()
    );`;
}
