import { Injectable } from '@nestjs/common';
import { type RunTier, SeasonEvents, SeasonQueues, type TierState } from '@sluice/contracts';
import { type Transaction } from '@sluice/platform/database';
import { type Cause, message, Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { lockRun, seasonMessageOf, SourcingRun, TierControl } from '@sluice/seasons';
import { definitionOf } from '@sluice/seasons/espn';

interface ScheduledTier {
  tier: RunTier;
  state: TierState;
  dueAt: Date;
  isDue: boolean;
  isEnabled: boolean;
  needsTimer: boolean;
}

/**
 * An Adaptive tier nearly always starts before its delay, so its timer is set only when the delay is near.
 * Otherwise a finished season would leave timers in the broker for hours.
 */
export const NEEDS_TIMER = `t.timer_set_for IS DISTINCT FROM t.due_at
  AND (run.pacing = 'Fixed' OR t.due_at < now() + interval '15 seconds')`;

/** Starts a run's tiers when their time has come. Only the database decides, so a stray timer is harmless. */
@Injectable()
export class TierStarter {
  constructor(
    private readonly outbox: Outbox,
    private readonly tiers: TierControl,
  ) {}

  async review(tx: Transaction, cause: Cause): Promise<void> {
    if (!(await tx.manager.existsBy(SourcingRun, { id: cause.correlationId }))) return;
    const run = await lockRun(tx, cause.correlationId);
    if (run.state !== 'running') return;
    const tiers = await tx.query<ScheduledTier>(
      `SELECT t.tier, t.state, t.due_at AS "dueAt", t.due_at <= clock_timestamp() + interval '1 ms' AS "isDue",
              record.is_enabled IS NOT FALSE AS "isEnabled", ${NEEDS_TIMER} AS "needsTimer"
       FROM run_tiers t JOIN sourcing_runs run ON run.id = t.run_id
       LEFT JOIN resource_index record ON record.correlation_id = t.run_id AND record.tier = t.tier
       WHERE t.run_id = $1 ORDER BY record.ordinal`,
      [run.id],
    );
    const isComplete = (name: RunTier) =>
      tiers.every(({ tier, state }) => tier !== name || state === 'completed');
    for (const { tier, state, dueAt, isDue, isEnabled, needsTimer } of tiers) {
      if (state !== 'scheduled' || !isEnabled) continue;
      if (isDue || (run.pacing === 'Adaptive' && definitionOf(tier)?.needs.every(isComplete))) {
        await this.tiers.start(tx, run, tier, cause);
        tx.afterCommit(() => log.info({ correlationId: run.id, tier }, 'Tier started'));
      } else if (needsTimer) {
        const timer = message(SeasonEvents.tierDue, { ...seasonMessageOf(run), tier }, cause);
        await this.outbox.schedule(tx, SeasonQueues.tierStarts, timer, dueAt);
        await tx.query('UPDATE run_tiers SET timer_set_for = due_at WHERE run_id = $1 AND tier = $2', [
          run.id,
          tier,
        ]);
      }
    }
  }
}
