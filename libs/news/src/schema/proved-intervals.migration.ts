import { SqlMigration } from '@sluice/platform/database';

/** Coverage is what readings of listings have proved. Earlier readings proved nothing, so it starts empty. */
export class ProvedIntervalsMigration extends SqlMigration {
  readonly name = 'ProvedIntervals1800000063450';

  protected readonly script = `
    ALTER TABLE sources ADD COLUMN platform text;
    ALTER TABLE dataset_sources ADD COLUMN proved_until timestamptz;
    CREATE TABLE proved_intervals (
      dataset_id integer NOT NULL,
      source_id integer NOT NULL,
      listing text NOT NULL,
      since timestamptz NOT NULL,
      until timestamptz NOT NULL,
      PRIMARY KEY (dataset_id, source_id, listing, since),
      FOREIGN KEY (dataset_id, source_id) REFERENCES dataset_sources ON DELETE CASCADE
    );`;
}
