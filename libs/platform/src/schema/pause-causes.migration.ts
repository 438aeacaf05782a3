import { SqlMigration } from '@sluice/platform/database';

export class PauseCausesMigration extends SqlMigration {
  readonly name = 'PauseCauses1799000000000';

  protected readonly script = `
    ALTER TABLE host_paces
      ADD COLUMN paused_since timestamptz,
      ADD COLUMN pause_cause text CHECK (pause_cause IN ('blocked', 'outage', 'retry_after'));
    UPDATE host_paces SET paused_since = least(now(), paused_until), pause_cause = CASE
        WHEN pause_reason LIKE '%Retry-After%' THEN 'retry_after'
        WHEN pause_reason LIKE 'blocked%' OR pause_reason LIKE 'ESPN %' THEN 'blocked'
        ELSE 'outage' END
      WHERE paused_until IS NOT NULL;`;
}
