import { Injectable } from '@nestjs/common';
import { SeasonEvents } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { Bus, message, Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { BackgroundService, WorkLoop } from '@sluice/platform/work';
import { ResourceIndexes, SourcingSettings } from '@sluice/seasons/control';
import { RunStatusReader } from '@sluice/seasons/reports';
import {
  claimStallReport,
  deleteOldIndexes,
  deleteOldNotifications,
  deleteOldTicks,
  dueRunsAndTicks,
  idleSeasons,
  seasonMessageOf,
} from '@sluice/seasons/runs';
import { TierStarter } from './tier-starter.js';

/** What the clock causes: lost timers, recurring ticks, stall reports and clean-up. Safe on any number of replicas. */
@Injectable()
export class SeasonTasks extends BackgroundService {
  protected readonly loops = [
    WorkLoop.every('Starting what is due', 1000, () => this.startWhatIsDue()),
    WorkLoop.every('Reporting stalls', 5000, () => this.reportStalls()),
    WorkLoop.every('Deleting old records', 5000, () => this.deleteOldRecords()),
    new WorkLoop('Looking for the delayed-message plugin', async () => {
      log.info({ delays: await this.bus.delayMechanism() }, 'Chose how to delay tiers');
      return Infinity;
    }),
  ];

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly bus: Bus,
    private readonly starter: TierStarter,
    private readonly records: ResourceIndexes,
    private readonly statuses: RunStatusReader,
    private readonly settings: SourcingSettings,
  ) {
    super();
  }

  private async startWhatIsDue(): Promise<void> {
    for (const { id, isTick } of await dueRunsAndTicks(this.database)) {
      if (isTick) await this.records.tick(id, new Date());
      else await this.database.transaction((tx) => this.starter.review(tx, { correlationId: id }));
    }
  }

  /** A season that only queues behind another, or waits for a tier's delay, has not stalled. */
  private async reportStalls(): Promise<void> {
    for (const { id } of await idleSeasons(this.database, this.settings.stallMinutes)) {
      const status = await this.statuses.status(id);
      const hasWork = status.tiers.some(
        ({ state, isEnabled, documents }) =>
          (state === 'sourcing' && isEnabled) || (state === 'sourced' && documents.pending > 0),
      );
      if (!status.stuckBecause && !hasWork) continue;
      const pause =
        status.espnPausedUntilUtc && `ESPN is paused until ${status.espnPausedUntilUtc} after a block.`;
      const outage = status.espnOutage && `ESPN does not answer: ${status.espnOutage.reason}`;
      const reason =
        status.stuckBecause ??
        pause ??
        outage ??
        'Work is waiting, and no document has arrived. Check the services and ESPN.';
      await this.database.transaction(async (tx) => {
        if (!(await claimStallReport(tx, id))) return;
        const stalled = { ...seasonMessageOf(status), lastProgressUtc: status.lastProgressUtc, reason };
        await this.outbox.publish(tx, [message(SeasonEvents.seasonStalled, stalled, { correlationId: id })]);
        log.warn({ correlationId: id }, `The season has stalled. ${reason}`);
      });
    }
  }

  private async deleteOldRecords(): Promise<void> {
    for (const prune of [deleteOldTicks, deleteOldNotifications, deleteOldIndexes])
      await prune(this.database, this.settings.retentionDays);
  }
}
