import { SqlMigration } from '@sluice/platform/database';

/** An outlet's state looks at how its newest stories were answered. */
export class NewestLinksMigration extends SqlMigration {
  readonly name = 'NewestLinks1800000070700';

  protected readonly script = `
    CREATE INDEX candidate_links_newest ON candidate_links (source, published_at)
      WHERE fetched_at IS NOT NULL AND published_at IS NOT NULL;
    DROP INDEX articles_undated_captures;`;
}
