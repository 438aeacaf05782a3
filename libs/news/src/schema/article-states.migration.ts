import { SqlMigration } from '@sluice/platform/database';

export class ArticleStatesMigration extends SqlMigration {
  readonly name = 'ArticleStates1799300000001';

  protected readonly script = `
    ALTER TABLE articles ADD COLUMN published_on date,
      ADD CONSTRAINT articles_status CHECK (status IN ('extracted', 'cleaned'));
    ALTER TABLE article_tasks
      ADD CONSTRAINT article_tasks_step CHECK (step IN ('extraction', 'cleaning', 'labels', 'entities'));`;
}
