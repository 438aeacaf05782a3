import type { Sql } from '@sluice/platform/database';
import { VERSION } from '@sluice/platform/package-info';
import { WorkLoop } from '@sluice/platform/work';
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';

const HEARTBEAT_MS = 5000;

export interface ServiceInstance {
  service: string;
  hostname: string;
  pid: number;
  version: string;
  startedAt: Date;
  seenAt: Date;
  isAlive: boolean;
}

/** Records in the database that this process runs these services. */
export class ServicePresence {
  private readonly id = randomUUID();
  private readonly loop = new WorkLoop('The heartbeat', async () => {
    await this.beat();
    return HEARTBEAT_MS;
  });

  constructor(
    private readonly sql: Sql,
    readonly services: readonly string[],
  ) {}

  async announce(): Promise<void> {
    if (this.services.length === 0) return;
    await this.sql.query(`DELETE FROM service_instances WHERE seen_at < now() - interval '1 day'`);
    await this.beat();
    this.loop.start();
  }

  async withdraw(): Promise<void> {
    await this.loop.stop();
    // With the database away the row simply goes stale.
    await this.sql.query('DELETE FROM service_instances WHERE id = $1', [this.id]).catch(() => undefined);
  }

  private async beat(): Promise<void> {
    await this.sql.query(
      `INSERT INTO service_instances (id, service, hostname, pid, version) SELECT $1, unnest($2::text[]), $3, $4, $5
       ON CONFLICT (id, service) DO UPDATE SET seen_at = now()`,
      [this.id, this.services, hostname(), process.pid, VERSION],
    );
  }
}

/** Processes that have not shut down cleanly. One that has missed three heartbeats is not alive. */
export function listServiceInstances(sql: Sql): Promise<ServiceInstance[]> {
  return sql.query<ServiceInstance>(
    `SELECT service, hostname, pid, version, started_at AS "startedAt", seen_at AS "seenAt",
            seen_at > now() - $1 * interval '1 ms' AS "isAlive"
     FROM service_instances ORDER BY service, started_at`,
    [3 * HEARTBEAT_MS],
  );
}

export async function liveServices(sql: Sql): Promise<Set<string>> {
  const instances = await listServiceInstances(sql);
  return new Set(instances.filter(({ isAlive }) => isAlive).map(({ service }) => service));
}
