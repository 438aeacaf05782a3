import { SqlMigration } from '@sluice/platform/database';

/** Writers' affiliations, and two more kinds of article that are not news. Cleaning fills them. */
export class WritersMigration extends SqlMigration {
  readonly name = 'Writers1800000061800';

  protected readonly script = `
    ALTER TABLE articles ADD COLUMN is_press_release boolean, ADD COLUMN is_notice boolean,
      ADD CONSTRAINT articles_id_source UNIQUE (id, source);

    -- These two repeat the article's, so that a writer's stories are counted from the index alone.
    ALTER TABLE article_authors ADD COLUMN source text, ADD COLUMN is_borrowed boolean;
    UPDATE article_authors SET source = a.source, is_borrowed = coalesce(credit <> 'null', false) FROM articles a WHERE a.id = article_id;
    ALTER TABLE article_authors ALTER source SET NOT NULL, ALTER is_borrowed SET NOT NULL,
      DROP CONSTRAINT article_authors_article_id_fkey,
      ADD FOREIGN KEY (article_id, source) REFERENCES articles (id, source) ON UPDATE CASCADE ON DELETE CASCADE;
    DROP INDEX article_authors_name;
    CREATE INDEX article_authors_name ON article_authors (name_key, source, is_borrowed, article_id);

    CREATE TABLE writers (
      name_key text COLLATE "C" PRIMARY KEY,
      home text,
      is_exclusive boolean NOT NULL,
      is_syndicated boolean NOT NULL
    );`;
}
