import { Injectable } from '@nestjs/common';
import { Database, tidyTables } from '@sluice/platform/database';
import { Bus, Outbox, pruneMessages } from '@sluice/platform/messaging';
import { WorkLoop } from '@sluice/platform/work';

const BUSY_MS = 5000;
const IDLE_MS = 60_000;

/** Keeps the message tables small and the planner's statistics fresh. */
@Injectable()
export class Housekeeper {
  readonly loop = new WorkLoop('Housekeeping', () => this.step());
  private lastCommitAt = Date.now();
  private lastSweepAt = Date.now();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    outbox: Outbox,
  ) {
    outbox.on('committed', () => (this.lastCommitAt = Date.now()));
  }

  private async step(): Promise<number> {
    const isBusy = this.lastCommitAt > this.lastSweepAt - 2 * BUSY_MS;
    if (!isBusy && Date.now() - this.lastSweepAt < IDLE_MS) return BUSY_MS;
    if (await pruneMessages(this.database, { mustBePublished: this.bus.publishesOutbox })) return 0;
    await tidyTables(this.database);
    this.lastSweepAt = Date.now();
    return BUSY_MS;
  }
}
