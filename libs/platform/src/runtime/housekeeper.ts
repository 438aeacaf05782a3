import { Injectable } from '@nestjs/common';
import { Database, tidyTables } from '@sluice/platform/database';
import { Bus, Outbox, pruneMessages, unattendedWork } from '@sluice/platform/messaging';
import { liveServices } from '@sluice/platform/presence';
import { log } from '@sluice/platform/telemetry';
import { BackgroundService, WorkLoop } from '@sluice/platform/work';
import { ServicePresence } from './service-presence.js';

const BUSY_MS = 5000;
const IDLE_MS = 60_000;
const WARN_EVERY_MS = 600_000;

/** Keeps the message tables small and the planner's statistics fresh. */
@Injectable()
export class Housekeeper extends BackgroundService {
  protected readonly loops = [WorkLoop.every('Housekeeping', BUSY_MS, () => this.sweep())];
  private lastCommitAt = Date.now();
  private lastSweepAt = Date.now();
  private nextWarningAt = Date.now() + BUSY_MS;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly presence: ServicePresence,
    outbox: Outbox,
  ) {
    super();
    outbox.on('committed', () => (this.lastCommitAt = Date.now()));
  }

  private async sweep(): Promise<void> {
    const isBusy = this.lastCommitAt > this.lastSweepAt - 2 * BUSY_MS;
    if (!isBusy && Date.now() - this.lastSweepAt < IDLE_MS) return;
    const until = Date.now() + BUSY_MS;
    while (await pruneMessages(this.database, { mustBePublished: this.bus.publishesOutbox })) {
      if (Date.now() > until) break;
    }
    await tidyTables(this.database);
    this.lastSweepAt = Date.now();
    if (this.presence.services.length > 0 && Date.now() > this.nextWarningAt)
      await this.warnOfUnattendedWork();
  }

  private async warnOfUnattendedWork(): Promise<void> {
    for (const { service, warning } of await unattendedWork(
      this.database,
      await liveServices(this.database),
    )) {
      log.warn(`${warning} The outbox grows until "sluice up --only ${service}" runs.`);
      this.nextWarningAt = Date.now() + WARN_EVERY_MS;
    }
  }
}
