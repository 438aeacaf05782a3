import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { SeasonEvents } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { Bus, message, Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import { ResourceIndexes, RunStatusReader, seasonMessageOf, SourcingSettings } from '@sluice/seasons';
import { NEEDS_TIMER, TierStarter } from './tier-starter.js';

const CLOCK_MS = 1000;
const UPKEEP_MS = 5000;

/** What the clock causes: lost timers, recurring ticks, stall reports and clean-up. Safe on any number of replicas. */
@Injectable()
export class SeasonChores implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly clock = new WorkLoop('Starting what is due', async () => {
    await this.startWhatIsDue();
    return CLOCK_MS;
  });
  private readonly upkeep = new WorkLoop('Season upkeep', async () => {
    await this.reportStalls();
    await this.deleteOldRecords();
    return Infinity;
  });
  private readonly delayProbe = new WorkLoop('Looking for the delayed-message plugin', async () => {
    log.info({ delays: await this.bus.delayMechanism() }, 'Chose how to delay tiers');
    return Infinity;
  });

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly bus: Bus,
    private readonly starter: TierStarter,
    private readonly records: ResourceIndexes,
    private readonly statuses: RunStatusReader,
    private readonly settings: SourcingSettings,
  ) {}

  onApplicationBootstrap(): void {
    for (const loop of [this.clock, this.upkeep, this.delayProbe]) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.clock, this.upkeep, this.delayProbe].map((loop) => loop.stop()));
  }

  // The loop keeps rounds from overlapping, and lets shutdown wait for the one under way.
  @Interval(UPKEEP_MS)
  scheduleUpkeep(): void {
    this.upkeep.wake();
  }

  private async startWhatIsDue(): Promise<void> {
    // A timer gets two seconds to arrive before the clock stands in for it.
    const due = await this.database.query<{ id: string; isTick: boolean }>(
      `SELECT DISTINCT run.id, false AS "isTick" FROM run_tiers t JOIN sourcing_runs run ON run.id = t.run_id
       WHERE t.state = 'scheduled' AND run.state = 'running' AND (t.due_at < now() - interval '2 seconds' OR ${NEEDS_TIMER})
         AND NOT EXISTS (SELECT FROM resource_index WHERE correlation_id = run.id AND tier = t.tier AND NOT is_enabled)
       UNION ALL SELECT id, true FROM resource_index WHERE is_enabled AND next_run_utc <= now()`,
    );
    for (const { id, isTick } of due) {
      if (isTick) await this.records.tick(id, new Date());
      else await this.database.transaction((tx) => this.starter.review(tx, { correlationId: id }));
    }
  }

  /** A season that only queues behind another, or waits for a tier's delay, has not stalled. */
  private async reportStalls(): Promise<void> {
    const suspects = await this.database.query<{ id: string }>(
      `SELECT id FROM sourcing_runs run, LATERAL (SELECT now() - $1::float8 * interval '1 minute' AS since) stall
       WHERE kind = 'season' AND state = 'running' AND last_progress_at < since
         AND (stall_reported_at IS NULL OR stall_reported_at < last_progress_at)
         AND (NOT EXISTS (SELECT FROM fetch_waiters WHERE correlation_id = run.id)
              OR NOT EXISTS (SELECT FROM sourcing_runs WHERE last_progress_at >= since))`,
      [this.settings.stallMinutes],
    );
    for (const { id } of suspects) {
      const status = await this.statuses.status(id);
      const hasWork = status.tiers.some(
        ({ state, isEnabled, documents }) =>
          (state === 'sourcing' && isEnabled) || (state === 'sourced' && documents.pending > 0),
      );
      if (!status.stuckBecause && !hasWork) continue;
      const pause =
        status.espnPausedUntilUtc && `ESPN is paused until ${status.espnPausedUntilUtc} after a block.`;
      const reason =
        status.stuckBecause ??
        pause ??
        'Work is waiting, and no document has arrived. Check the services and ESPN.';
      await this.database.transaction(async (tx) => {
        const claimed = await tx.query(
          `UPDATE sourcing_runs SET stall_reported_at = now()
           WHERE id = $1 AND (stall_reported_at IS NULL OR stall_reported_at < last_progress_at) RETURNING 1`,
          [id],
        );
        if (claimed.length === 0) return;
        const stalled = { ...seasonMessageOf(status), lastProgressUtc: status.lastProgressUtc, reason };
        await this.outbox.publish(tx, [message(SeasonEvents.seasonStalled, stalled, { correlationId: id })]);
        log.warn({ correlationId: id }, `The season has stalled. ${reason}`);
      });
    }
  }

  private async deleteOldRecords(): Promise<void> {
    await this.database.query(
      `WITH cutoff AS (SELECT now() - $1::float8 * interval '1 day' AS at),
       old_ticks AS (
         DELETE FROM sourcing_runs run USING cutoff
         WHERE kind = 'recurring' AND state <> 'running' AND state <> 'paused' AND last_progress_at < at
           AND NOT EXISTS (SELECT FROM ledger WHERE run_id = run.id)
           AND NOT EXISTS (SELECT FROM resource_index WHERE correlation_id = run.id)),
       old_notifications AS (DELETE FROM notifications USING cutoff WHERE state = 'sent' AND due_at < at)
       DELETE FROM resource_index record USING cutoff, sourcing_runs run
       WHERE NOT is_recurring AND last_completed_utc < at AND run.id = record.correlation_id AND run.state = 'completed'`,
      [this.settings.retentionDays],
    );
  }
}
