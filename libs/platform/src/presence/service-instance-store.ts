import { columnsOf, type Database, type Sql } from '@sluice/platform/database';
import { VERSION } from '@sluice/platform/package-info';
import { hostname } from 'node:os';
import { ServiceInstance } from './service-instance.entity.js';

export const HEARTBEAT_MS = 5000;

export async function recordHeartbeat(sql: Sql, id: string, services: readonly string[]): Promise<void> {
  await sql.query(
    `INSERT INTO service_instances (id, service, hostname, pid, version) SELECT $1, unnest($2::text[]), $3, $4, $5
     ON CONFLICT (id, service) DO UPDATE SET seen_at = now()`,
    [id, services, hostname(), process.pid, VERSION],
  );
}

export async function removeInstance(sql: Sql, id: string): Promise<void> {
  await sql.manager.delete(ServiceInstance, { id });
}

export async function forgetInstances(sql: Sql, silentForMs: number): Promise<void> {
  await sql.query(`DELETE FROM service_instances WHERE seen_at <= now() - $1 * interval '1 ms'`, [
    silentForMs,
  ]);
}

/** A folder that nobody owned has no services, however fresh a killed process's last heartbeat is. */
export async function forgetDeadServices(database: Database): Promise<void> {
  if (database.embedded?.isOwner) await forgetInstances(database, 0);
}

/** One that has missed three heartbeats is not alive. */
export function listServiceInstances(sql: Sql) {
  return sql.query<ServiceInstance & { isAlive: boolean }>(
    `SELECT ${columnsOf(ServiceInstance)}, seen_at > now() - $1 * interval '1 ms' AS "isAlive"
     FROM service_instances ORDER BY service, started_at`,
    [3 * HEARTBEAT_MS],
  );
}

export async function liveServices(sql: Sql): Promise<Set<string>> {
  const instances = await listServiceInstances(sql);
  return new Set(instances.filter(({ isAlive }) => isAlive).map(({ service }) => service));
}
