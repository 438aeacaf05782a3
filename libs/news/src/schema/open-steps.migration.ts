import { SqlMigration } from '@sluice/platform/database';

/** Drops the filter of word pairs, and lets the processor have a new step without a migration. */
export class OpenStepsMigration extends SqlMigration {
  readonly name = 'OpenSteps1800000061200';

  protected readonly script = `
    DROP FUNCTION articles_with_phrase;
    ALTER TABLE article_search DROP COLUMN pairs;
    ALTER TABLE article_tasks DROP CONSTRAINT article_tasks_step;`;
}
