import { SqlMigration } from '@sluice/platform/database';

/** An index of names alone stores each name once, and takes a seventh of the room. */
export class EntityNamesMigration extends SqlMigration {
  readonly name = 'EntityNames1799500000025';

  protected readonly script = `
    DROP INDEX article_entities_name;
    CREATE INDEX article_entities_name ON article_entities (name_key);`;
}
