import { SqlMigration } from '@sluice/platform/database';

/** The planner does not price the unpacking of a tsvector, and would leave a common phrase to one core. */
export class ParallelPhrasesMigration extends SqlMigration {
  readonly name = 'ParallelPhrases1799500000035';

  protected readonly script = `ALTER FUNCTION articles_with_phrase SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0
    SET min_parallel_table_scan_size = '1MB'`;
}
