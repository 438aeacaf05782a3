import { SqlMigration } from '@sluice/platform/database';

/** Keeps a run's counts when it ends.  */
export class FinalCountsMigration extends SqlMigration {
  readonly name = 'FinalCounts1799100000005';

  protected readonly script = `
    ALTER TABLE sourcing_runs ADD final_counts jsonb;
    UPDATE sourcing_runs run SET final_counts = jsonb_build_object(
      'tallies', (SELECT coalesce(jsonb_agg(tally), '[]') FROM (
        SELECT tier, state, document_type AS "documentType", count(*), count(*) FILTER (WHERE is_tier_item) AS items, 0 AS recent
        FROM ledger WHERE run_id = run.id GROUP BY 1, 2, 3) tally),
      'listings', (SELECT coalesce(jsonb_agg(listing), '[]') FROM (
        SELECT tier, item_count AS listed,
               EXISTS (SELECT FROM listing_failures f WHERE f.run_id = run.id AND f.tier = t.tier) AS "hasFailed"
        FROM run_tiers t WHERE run_id = run.id) listing))
    WHERE state = 'completed';`;
}
