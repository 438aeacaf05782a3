import { SqlMigration } from '@sluice/platform/database';

/** Adds the causes `refused` and `doubtful`, and marks the people whom the first release put in the wrong season. */
export class LedgerCausesMigration extends SqlMigration {
  readonly name = 'LedgerCauses1800000055200';

  protected readonly script = `
    ALTER TABLE ledger DROP CONSTRAINT ledger_cause_check,
      ADD CHECK (cause IN ('fetch_failed', 'refused', 'doubtful', 'unreadable', 'other_season'));

    -- These teams list today's people for any year, and the first release stored them. A rebuild now leaves them out.
    UPDATE ledger SET cause = 'other_season', reason = 'ESPN lists only today''s people for a past season.', row_count = 0
    FROM sourcing_runs run
    JOIN (VALUES ('FootballNcaa', 'CoachSeason', 6), ('FootballNfl', 'CoachSeason', 6), ('FootballNfl', 'AthleteSeason', 6),
                 ('BaseballMlb', 'AthleteSeason', 1)) todays (sport, type, opens) USING (sport)
    WHERE run.id = run_id AND kind <> 'document' AND document_type = todays.type AND is_tier_item AND ledger.state = 'processed'
      AND started_at >= make_date(season_year + 1, 1, 1) + make_interval(months => opens)
      AND run.sport || substring(ledger.uri from '/[0-9]+/[a-z]+/[0-9]+$') NOT IN (
        SELECT DISTINCT format('%s/%s/athletes/%s', game.sport, game.season_year, athlete_id) FROM roster_entries entry
        JOIN contests game ON (game.sport, game.id) = (entry.sport, contest_id));`;
}
