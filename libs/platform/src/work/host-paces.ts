import type { Sql, Transaction } from '@sluice/platform/database';

export interface HostPace {
  /** How far ahead the host's next free slot is; 0 when it is free now. */
  nextSlotInMs: number;
  /** How long the host's pause has left; 0 when it is not paused. */
  pausedForMs: number;
}

export interface PausedHost {
  host: string;
  pausedUntil: Date;
  reason: string | null;
}

/** SQL for the milliseconds until a column's time, on the database's clock; 0 if it is past or NULL. */
export const msUntil = (column: string) =>
  `greatest(0, extract(epoch FROM ${column} - clock_timestamp()) * 1000)::float8`;

/** Reads a host's pace on the database's clock, and keeps other replicas off it until the transaction ends. */
export async function lockHostPace(tx: Transaction, host: string): Promise<HostPace> {
  const [pace] = await tx.query<HostPace>(
    `INSERT INTO host_paces (host) VALUES ($1) ON CONFLICT (host) DO UPDATE SET host = excluded.host
     RETURNING ${msUntil('next_slot_at')} AS "nextSlotInMs", ${msUntil('paused_until')} AS "pausedForMs"`,
    [host],
  );
  return pace!;
}

/** Reserves the next `spanMs` of a locked host's time, and returns how long it is until that span begins. */
export async function reserveHostTime(tx: Transaction, host: string, spanMs: number): Promise<number> {
  const [reserved] = await tx.query<{ endsInMs: number }>(
    `UPDATE host_paces SET next_slot_at = greatest(next_slot_at, clock_timestamp()) + $2 * interval '1 ms'
     WHERE host = $1 RETURNING ${msUntil('next_slot_at')} AS "endsInMs"`,
    [host, spanMs],
  );
  return Math.max(0, reserved!.endsInMs - spanMs);
}

/** Pauses a host for every replica. A longer pause that is already set stands. */
export async function pauseHost(sql: Sql, host: string, durationMs: number, reason: string): Promise<void> {
  await sql.query(
    `INSERT INTO host_paces (host, paused_until, pause_reason)
     VALUES ($1, clock_timestamp() + $2 * interval '1 ms', $3)
     ON CONFLICT (host) DO UPDATE
     SET paused_until = greatest(host_paces.paused_until, excluded.paused_until), pause_reason = $3`,
    [host, durationMs, reason],
  );
}

export function listPausedHosts(sql: Sql): Promise<PausedHost[]> {
  return sql.query<PausedHost>(
    `SELECT host, paused_until AS "pausedUntil", pause_reason AS reason
     FROM host_paces WHERE paused_until > now() ORDER BY paused_until DESC`,
  );
}
