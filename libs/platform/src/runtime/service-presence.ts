import type { Sql } from '@sluice/platform/database';
import { forgetInstances, HEARTBEAT_MS, recordHeartbeat, removeInstance } from '@sluice/platform/presence';
import { randomUUID } from 'node:crypto';
import { Chore, finishChores } from './chore.js';

const A_DAY_MS = 86_400_000;

/** Records in the database that this process runs these services. */
export class ServicePresence {
  private readonly id = randomUUID();

  constructor(
    private readonly sql: Sql,
    readonly services: readonly string[],
  ) {}

  async announce(): Promise<void> {
    if (this.services.length === 0) return;
    await forgetInstances(this.sql, A_DAY_MS);
    await recordHeartbeat(this.sql, this.id, this.services);
  }

  @Chore('The heartbeat', HEARTBEAT_MS)
  async beat(): Promise<void> {
    if (this.services.length > 0) await recordHeartbeat(this.sql, this.id, this.services);
  }

  async withdraw(): Promise<void> {
    await finishChores(this);
    // With the database away the row simply goes stale.
    await removeInstance(this.sql, this.id).catch(() => undefined);
  }
}
