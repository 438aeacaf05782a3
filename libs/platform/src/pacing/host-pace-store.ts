import { msUntil, type Sql, storableText, type Transaction } from '@sluice/platform/database';
import type { HostLease, HostState } from './host-lease.js';
import type { PauseCause } from './host-pace.entity.js';

/** How far ahead the host's next free slot is, and how long its pause has left. Both are 0 for a free host. */
interface Waits {
  nextSlotInMs: number;
  pausedForMs: number;
}

export interface PausedHost {
  host: string;
  pausedUntil: Date;
  reason: string | null;
}

/** Gives each host the row that workers lease. */
export async function registerHosts(sql: Sql, hosts: string[]): Promise<void> {
  await sql.query(
    `INSERT INTO host_paces (host) SELECT given FROM unnest($1::text[]) given
     WHERE NOT EXISTS (SELECT FROM host_paces WHERE host = given) ORDER BY given ON CONFLICT DO NOTHING`,
    [[...new Set(hosts)]],
  );
}

/** Reads a host's pace on the database's clock, and keeps other replicas off it until the transaction ends. */
export async function lockHostPace(tx: Transaction, host: string): Promise<Waits> {
  const [pace] = await tx.query<Waits>(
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

// An abandoned lease may have sent a request until it ran out, so the next gap counts from then.
const CLAIM_HOSTS = `
  WITH free AS (
    SELECT host FROM host_paces
    WHERE host = ANY($1) AND coalesce(greatest(lease_expires_at, paused_until) < clock_timestamp(), true)
    FOR UPDATE SKIP LOCKED)
  UPDATE host_paces pace
  SET lease_token = gen_random_uuid(), lease_expires_at = clock_timestamp() + $2 * interval '1 ms',
      last_answer_at = greatest(last_answer_at, lease_expires_at)
  FROM free WHERE pace.host = free.host
  RETURNING pace.host, lease_token AS token, ${msUntil('next_slot_at')} AS "nextSlotInMs",
    (extract(epoch FROM clock_timestamp() - last_answer_at) * 1000)::float8 AS "lastAnswerAgoMs",
    crawl_delay_ms AS "crawlDelayMs", slowdown_ms AS "slowdownMs", usual_latency_ms AS "usualLatencyMs",
    consecutive_failures AS "failuresInRow", consecutive_blocks AS "blocksInRow", links_in_batch AS "linksInBatch"`;

// $3 is how long to keep the leases; NULL gives them up.
const SAVE_LEASES = `
  UPDATE host_paces pace
  SET lease_token = CASE WHEN $3::float8 IS NOT NULL THEN token END,
      lease_expires_at = clock_timestamp() + $3 * interval '1 ms',
      next_slot_at = clock_timestamp() + "nextSlotInMs" * interval '1 ms',
      last_answer_at = clock_timestamp() - "lastAnswerAgoMs" * interval '1 ms',
      crawl_delay_ms = "crawlDelayMs", slowdown_ms = "slowdownMs", usual_latency_ms = "usualLatencyMs",
      consecutive_failures = "failuresInRow", consecutive_blocks = "blocksInRow", links_in_batch = "linksInBatch"
  FROM (SELECT host FROM host_paces WHERE host = ANY($2) ORDER BY host FOR UPDATE) locked
  JOIN json_to_recordset($1) AS held (host text, token uuid, "nextSlotInMs" float8, "lastAnswerAgoMs" float8,
    "crawlDelayMs" float8, "slowdownMs" float8, "usualLatencyMs" float8, "failuresInRow" int, "blocksInRow" int,
    "linksInBatch" int) USING (host)
  WHERE pace.host = held.host AND pace.lease_token = held.token
  RETURNING held.token, coalesce(paused_until > clock_timestamp(), false) AS "isPaused"`;

export function claimHosts(sql: Sql, hosts: string[], leaseMs: number) {
  return sql.query<HostState & { host: string; token: string }>(CLAIM_HOSTS, [hosts, leaseMs]);
}

export function saveLeases(sql: Sql, leases: HostLease[], keepMs: number | null) {
  const rows = leases.map(({ host, token, state }) => ({ host, token, ...state }));
  const values = [JSON.stringify(rows), rows.map(({ host }) => host), keepMs];
  return sql.query<{ token: string; isPaused: boolean }>(SAVE_LEASES, values);
}

/** Pauses a host for every replica. A longer pause that is already set stands. */
export async function pauseHost(
  sql: Sql,
  host: string,
  { durationMs, cause, reason }: { durationMs: number; cause: PauseCause; reason: string },
): Promise<void> {
  await sql.query(
    `INSERT INTO host_paces AS pace (host, paused_since, paused_until, pause_cause, pause_reason)
     VALUES ($1, now(), clock_timestamp() + $2 * interval '1 ms', $3, $4)
     ON CONFLICT (host) DO UPDATE
     SET paused_until = greatest(pace.paused_until, excluded.paused_until), pause_cause = $3, pause_reason = $4,
         paused_since = CASE WHEN pace.paused_until > now() - interval '5 minutes' THEN pace.paused_since ELSE now() END`,
    [host, durationMs, cause, storableText(reason)],
  );
}

/** The hosts that are paused now: all of them, or those among `hosts`. */
export function listPausedHosts(sql: Sql, hosts?: string[]) {
  return sql.query<PausedHost & { cause: PauseCause; pausedSince: Date }>(
    `SELECT host, paused_until AS "pausedUntil", pause_reason AS reason, pause_cause AS cause, paused_since AS "pausedSince"
     FROM host_paces WHERE paused_until > now() AND ($1::text[] IS NULL OR host = ANY($1)) ORDER BY paused_until DESC`,
    [hosts],
  );
}

/** Lifts the pauses that these hosts got for failing. A block, or a wait that a host asked for, stands. */
export async function endOutagePauses(sql: Sql, hosts: string[]): Promise<void> {
  await sql.query(
    `UPDATE host_paces SET paused_until = NULL, consecutive_failures = 0
     WHERE host = ANY($1) AND pause_cause = 'outage' AND paused_until > now()`,
    [hosts],
  );
}
