import { SqlMigration } from '@sluice/platform/database';

/** What rendering has shown of an outlet, and the mark of an article that may be cut short. */
export class RenderingMigration extends SqlMigration {
  readonly name = 'Rendering1800000063800';

  protected readonly script = `
    ALTER TABLE sources ADD needs_browser boolean NOT NULL DEFAULT false, ADD fruitless_renderings integer NOT NULL DEFAULT 0;
    ALTER TABLE articles ADD doubt text;`;
}
