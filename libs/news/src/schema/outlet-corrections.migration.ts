import { SqlMigration } from '@sluice/platform/database';

/** What people have corrected of an outlet is marked, so that a list does not undo it. */
export class OutletCorrectionsMigration extends SqlMigration {
  readonly name = 'OutletCorrections1800000065752';

  protected readonly script = `
    ALTER TABLE sources ADD COLUMN corrections jsonb NOT NULL DEFAULT '{}';
    ALTER TABLE dataset_sources ADD COLUMN name_corrected_at timestamptz, ADD COLUMN wrong_host text;`;
}
