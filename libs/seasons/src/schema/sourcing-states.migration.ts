import { SqlMigration } from '@sluice/platform/database';

/** Constrains the state columns, and gives the ledger's reasons their codes. */
export class SourcingStatesMigration extends SqlMigration {
  readonly name = 'SourcingStates1799100000001';

  protected readonly script = `
    ALTER TABLE sourcing_runs ADD CHECK (state IN ('running', 'paused', 'completed', 'cancelled', 'rolledBack'));
    ALTER TABLE run_tiers ADD CHECK (state IN ('scheduled', 'sourcing', 'sourced', 'completed'));
    ALTER TABLE notifications ADD CHECK (state IN ('pending', 'sent', 'failed'));
    ALTER TABLE ledger ADD CHECK (state IN ('held', 'requested', 'parked', 'processed', 'unavailable', 'failed')),
      ADD cause text CHECK (cause IN ('fetch_failed', 'unreadable', 'other_season'));
    UPDATE ledger SET cause = CASE
      WHEN state = 'processed' THEN 'other_season' WHEN reason LIKE 'The document %' THEN 'unreadable' ELSE 'fetch_failed' END
    WHERE reason IS NOT NULL;`;
}
