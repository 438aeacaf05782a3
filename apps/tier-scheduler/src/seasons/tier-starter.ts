import { Injectable } from '@nestjs/common';
import { type RunTier, SeasonEvents, SeasonQueues } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { type Cause, message, Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { TierControl } from '@sluice/seasons/control';
import { definitionOf } from '@sluice/seasons/espn';
import { lockRun, markTimerSet, seasonMessageOf, SourcingRun, tierSchedule } from '@sluice/seasons/runs';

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
    const tiers = await tierSchedule(tx, run.id);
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
        await markTimerSet(tx, { runId: run.id, tier });
      }
    }
  }
}
