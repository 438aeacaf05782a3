import type { Sql, Transaction } from '@sluice/platform/database';
import { WorkLoop } from '@sluice/platform/work';
import { HostLease } from './host-lease.js';
import { claimHosts, lockHostPace, pauseHost, reserveHostTime, saveLeases } from './host-pace-store.js';
import type { Pace } from './pace-policy.js';

/*
 * Keeps all replicas together within a host's pace, and off a paused host. There are two ways to wait for a
 * host, because the promises differ. An API is promised a rate: replicas reserve slots, and requests overlap.
 * A small site is promised a gap after each answer: one worker leases it, and sends one request at a time.
 */

/** Slots are reserved this far ahead, so that the database's latency costs none. */
export const LOOKAHEAD_MS = 200;
/** A pause is read again this often, since an operator may lift it. */
const PAUSE_POLL_MS = 5000;
const RENEWALS_PER_LEASE = 5;
/** The last part of a lease is left for a request to arrive in. */
const USABLE_SHARE = 0.8;

export interface Reservation<Job> {
  /** Each job with its slot, on this process's monotonic clock. */
  slots: { job: Job; slotAt: number }[];
  /** When to ask again. Undefined when the host is free, but there was no job. */
  restMs?: number;
}

/** Gives a slot to each job that `claim` finds. It is told how many slots are near enough to reserve. */
export async function reserveSlots<Job>(
  tx: Transaction,
  { host, gapMs }: { host: string; gapMs: number },
  claim: (limit: number) => Promise<Job[]>,
): Promise<Reservation<Job>> {
  const { nextSlotInMs, pausedForMs } = await lockHostPace(tx, host);
  if (pausedForMs > 0) return { slots: [], restMs: Math.min(pausedForMs, PAUSE_POLL_MS) };
  if (nextSlotInMs > LOOKAHEAD_MS) return { slots: [], restMs: nextSlotInMs - 0.75 * LOOKAHEAD_MS };
  const jobs = await claim(1 + Math.floor((LOOKAHEAD_MS - nextSlotInMs) / gapMs));
  if (jobs.length === 0) return { slots: [] };
  const spanMs = jobs.length * gapMs;
  const startsInMs = await reserveHostTime(tx, host, spanMs);
  const firstSlotAt = performance.now() + startsInMs;
  return {
    slots: jobs.map((job, index) => ({ job, slotAt: firstSlotAt + index * gapMs })),
    restMs: startsInMs + spanMs - LOOKAHEAD_MS / 2,
  };
}

/** The hosts that this process holds. Start `heartbeat` to keep them. */
export class HeldHosts {
  private readonly held = new Set<HostLease>();
  readonly heartbeat = new WorkLoop('Renewing host leases', () => this.renew());

  constructor(
    private readonly sql: Sql,
    private readonly leaseMs: number,
  ) {}

  /** Takes those of the hosts that are neither held nor paused. */
  async claim(paces: Map<string, Pace>): Promise<HostLease[]> {
    const heldUntil = this.usableUntil();
    const rows = await claimHosts(this.sql, [...paces.keys()], this.leaseMs);
    return rows.map(({ host, token, ...state }) => {
      const lease = Object.assign(new HostLease(host, token, paces.get(host)!, state), { heldUntil });
      this.held.add(lease);
      return lease;
    });
  }

  /** Stores each host's next slot and any pause, and frees it. */
  async release(tx: Transaction, leases: HostLease[]): Promise<void> {
    for (const lease of leases) this.held.delete(lease);
    await saveLeases(tx, leases, null);
    for (const { host, pause } of leases) {
      if (pause) await pauseHost(tx, host, { ...pause, durationMs: pause.endsAt - performance.now() });
    }
  }

  private usableUntil(): number {
    return performance.now() + USABLE_SHARE * this.leaseMs;
  }

  private async renew(): Promise<number> {
    const leases = [...this.held];
    if (leases.length > 0) {
      const heldUntil = this.usableUntil();
      const renewed = await saveLeases(this.sql, leases, this.leaseMs);
      const usable = new Set(renewed.filter((row) => !row.isPaused).map((row) => row.token));
      for (const lease of leases) lease.heldUntil = usable.has(lease.token) ? heldUntil : 0;
    }
    return this.leaseMs / RENEWALS_PER_LEASE;
  }
}
