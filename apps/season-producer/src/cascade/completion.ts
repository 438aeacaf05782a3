import { Injectable } from '@nestjs/common';
import { RUN_TIERS, type RunTier, SeasonEvents, type TierState } from '@sluice/contracts';
import { type Transaction } from '@sluice/platform/database';
import { type Cause, message, Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import {
  documentMessageOf,
  forgetRuns,
  LEDGER_COLUMNS,
  type LedgerEntry,
  seasonMessageOf,
  SourcingRun,
  TierControl,
  verifyRun,
} from '@sluice/seasons';
import { definitionOf } from '@sluice/seasons/espn';
import { tiersCompleted } from '../metrics.js';

interface TierFacts {
  tier: RunTier;
  state: TierState;
  itemCount: number | null;
  isBusy: boolean;
  hasHeld: boolean;
}

// Asking for the least of an indexed column reads one entry, where EXISTS may be planned as a scan.
const hasEntry = (state: string) =>
  `(SELECT min(is_tier_item::text) FROM (SELECT is_tier_item FROM ledger
    WHERE run_id = $1 AND tier = t.tier AND state = '${state}' ORDER BY is_tier_item LIMIT 1) one) IS NOT NULL`;

/** Decides when tiers and runs are complete. The caller holds the sport's lock, so each is announced once. */
@Injectable()
export class Completion {
  constructor(
    private readonly outbox: Outbox,
    private readonly tierControl: TierControl,
  ) {}

  async settle(
    tx: Transaction,
    run: SourcingRun,
    cause: Cause,
    { hasAdvanced }: { hasAdvanced: boolean },
  ): Promise<void> {
    const rows = await tx.query<TierFacts>(
      `WITH moved AS (UPDATE sourcing_runs SET last_progress_at = now() WHERE id = $1)
       SELECT tier, state, item_count AS "itemCount",
              ${hasEntry('requested')} OR ${hasEntry('parked')} AS "isBusy", ${hasEntry('held')} AS "hasHeld"
       FROM run_tiers t WHERE run_id = $1`,
      [run.id],
    );
    const tiers = RUN_TIERS.flatMap((name) => rows.find(({ tier }) => tier === name) ?? []);
    for (const tier of tiers) {
      const feeder = tiers.find((other) => other.tier === definitionOf(tier.tier)?.fedBy);
      tier.state = await this.settleTier(tx, run, tier, !feeder || feeder.state === 'completed', cause);
    }
    const isComplete = tiers.every(({ state }) => state === 'completed');
    // A replayed dead letter can mend a complete run without opening it, and its report must follow.
    if (isComplete && (run.state !== 'completed' || hasAdvanced)) await this.completeRun(tx, run, cause);
    if (!isComplete && run.state === 'completed') await this.tierControl.reopenRun(tx, run);
  }

  private async settleTier(
    tx: Transaction,
    run: SourcingRun,
    facts: TierFacts,
    isFed: boolean,
    cause: Cause,
  ) {
    const { tier, isBusy, hasHeld } = facts;
    const isQuiet = !isBusy && !hasHeld && isFed;
    if (facts.state === 'completed' && isQuiet) return facts.state;
    // A replayed dead letter, or a tier sourced again, can give a complete tier new work.
    if (facts.state === 'completed') await this.mark(tx, run, tier, 'sourced');
    else if (facts.state !== 'sourced') return facts.state;
    if (!(isQuiet || hasHeld) || !(await this.hasAllItems(tx, run, facts))) return 'sourced';
    if (hasHeld) {
      await this.release(tx, run, tier, cause);
      return 'sourced';
    }
    await this.mark(tx, run, tier, 'completed');
    const completed = { ...seasonMessageOf(run), tier, ...(await this.totals(tx, run, tier)) };
    if (run.kind === 'season')
      await this.outbox.publish(tx, [message(SeasonEvents.tierCompleted, completed, cause)]);
    tx.afterCommit(() => {
      tiersCompleted.inc({ sport: run.sport, tier });
      log.info({ correlationId: run.id, ...completed }, 'Tier completed');
    });
    return 'completed';
  }

  private async hasAllItems(
    tx: Transaction,
    run: SourcingRun,
    { tier, itemCount }: TierFacts,
  ): Promise<boolean> {
    const [arrived] = await tx.query<{ count: number }>(
      'SELECT count(*) FROM ledger WHERE run_id = $1 AND tier = $2 AND is_tier_item',
      [run.id, tier],
    );
    return arrived!.count >= (itemCount ?? Infinity);
  }

  /** Requests what game rosters named and the tier's own lists did not. */
  private async release(tx: Transaction, run: SourcingRun, tier: RunTier, cause: Cause): Promise<void> {
    const entries = await tx.query<LedgerEntry>(
      `UPDATE ledger SET state = 'requested' WHERE run_id = $1 AND tier = $2 AND state = 'held' RETURNING ${LEDGER_COLUMNS}`,
      [run.id, tier],
    );
    const requests = entries.map((entry) =>
      message(SeasonEvents.documentRequested, documentMessageOf(run, entry), cause),
    );
    await this.outbox.publish(tx, requests);
  }

  private async mark(tx: Transaction, run: SourcingRun, tier: RunTier, state: TierState): Promise<void> {
    await tx.query(
      `UPDATE run_tiers SET state = $3, completed_at = CASE WHEN $3 = 'completed' THEN clock_timestamp() END
       WHERE run_id = $1 AND tier = $2`,
      [run.id, tier, state],
    );
  }

  private async totals(tx: Transaction, run: SourcingRun, tier?: RunTier) {
    const [totals] = await tx.query<{
      documentsProcessed: number;
      documentsFailed: number;
      hasGaps: boolean;
    }>(
      `SELECT count(*) FILTER (WHERE state = 'processed') AS "documentsProcessed",
              count(*) FILTER (WHERE state = 'failed') AS "documentsFailed",
              coalesce(bool_or(state = 'failed'), false)
                OR EXISTS (SELECT FROM listing_failures WHERE run_id = $1 AND ($2::text IS NULL OR tier = $2)) AS "hasGaps"
       FROM ledger WHERE run_id = $1 AND ($2::text IS NULL OR tier = $2)`,
      [run.id, tier],
    );
    return totals!;
  }

  private async completeRun(tx: Transaction, run: SourcingRun, cause: Cause): Promise<void> {
    const verification = run.kind === 'season' ? (await verifyRun(tx, run)).report : null;
    await tx.manager.update(SourcingRun, run.id, {
      state: 'completed',
      completedAt: () => 'clock_timestamp()',
      verification,
    });
    if (run.kind === 'recurring') await this.forgetEarlierTicks(tx, run);
    if (!verification || (run.state === 'completed' && run.verification?.passed === verification.passed))
      return;
    const completed = {
      ...seasonMessageOf(run),
      ...(await this.totals(tx, run)),
      verified: verification.passed,
    };
    await this.outbox.publish(tx, [message(SeasonEvents.seasonCompleted, completed, cause)]);
    tx.afterCommit(() => log.info({ correlationId: run.id, ...completed }, 'Season completed'));
  }

  /** Each tick would add a season's worth of entries, so the latest takes over those of the ticks before it. */
  private async forgetEarlierTicks(tx: Transaction, run: SourcingRun): Promise<void> {
    const earlier = await tx.query<{ id: string }>(
      `SELECT id FROM sourcing_runs WHERE kind = 'recurring' AND state = 'completed' AND id <> $1
         AND (uri, scope) = ($2, $3) AND EXISTS (SELECT FROM ledger WHERE run_id = sourcing_runs.id)`,
      [run.id, run.uri, run.scope],
    );
    const ids = earlier.map(({ id }) => id);
    await tx.query(
      `INSERT INTO ledger SELECT hash, $1, uri, document_type, parent_id, tier, false, state, true, NULL, reason, row_count, closed_at
       FROM ledger WHERE run_id = ANY($2) AND state = 'processed' ON CONFLICT DO NOTHING`,
      [run.id, ids],
    );
    await forgetRuns(tx, ids);
  }
}
