import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { WARNING_KINDS } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { Bus, unsentForMs } from '@sluice/platform/messaging';
import { gauge } from '@sluice/platform/telemetry';
import { setTimeout as sleep } from 'node:timers/promises';
import { OutletGauges } from '../datasets/outlet-gauges.js';
import { ActivityHistory, keepsGrowing } from './activity-history.js';
import { findWarnings } from './warnings.js';

/** A scrape goes on with the last values, and `sluice_database_up` reports a database that does not answer. */
const SCRAPE_PATIENCE_MS = 4000;

const UNSENT_PATIENCE_MS = 30_000;

const warningsByKind = gauge('sluice_warnings', 'What the console and "sluice doctor" warn of.', ['kind']);

/** The warnings as this process sees them. */
@Injectable()
export class CurrentWarnings implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly history: ActivityHistory,
    private readonly outlets: OutletGauges,
  ) {}

  onApplicationBootstrap(): void {
    const collect = () =>
      Promise.race([
        this.read().catch(() => undefined),
        sleep(SCRAPE_PATIENCE_MS, undefined, { ref: false }),
      ]);
    Object.assign(warningsByKind, { collect });
  }

  async read() {
    const growingQueues = [...this.history.queueNames()]
      .filter((name) => keepsGrowing(this.history.depthsOf(name)))
      .map((name) => ({ name, depth: this.history.depthsOf(name).at(-1)! }));
    const warnings = await findWarnings(this.database, {
      outlets: await this.outlets.recent(),
      isBrokerAway: !this.bus.isConnected,
      isBrokerBlocking: await this.isBrokerBlocking(),
      growingQueues,
    });
    for (const kind of WARNING_KINDS)
      warningsByKind.set({ kind }, warnings.filter((warning) => warning.kind === kind).length);
    return warnings;
  }

  /** The broker tells only a connection that publishes, so a block of other processes shows in what waits. */
  private async isBrokerBlocking(): Promise<boolean> {
    if (!this.bus.publishesOutbox || !this.bus.isConnected) return false;
    return this.bus.isBlocked || (await unsentForMs(this.database)) > UNSENT_PATIENCE_MS;
  }
}
