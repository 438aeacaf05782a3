import type { Database } from '@sluice/platform/database';
import {
  type Bus,
  countDeadLetters,
  countUnpublished,
  FIXED_QUEUES,
  queueDepths,
  unattendedWork,
} from '@sluice/platform/messaging';
import { listPausedHosts } from '@sluice/platform/pacing';
import { listServiceInstances, liveServices } from '@sluice/platform/presence';
import { setTimeout as sleep } from 'node:timers/promises';
import * as gauges from './metrics.js';

// Below Prometheus's default of 10 s, so that a hung database does not hide the other metrics.
const PATIENCE_MS = 5000;

async function readState(sql: Database, bus: Bus) {
  for (const schema of sql.schemas) await schema.refreshGauges?.(sql);

  return {
    backlog: bus.publishesOutbox ? await countUnpublished(sql) : 0,
    unattended: await unattendedWork(sql, await liveServices(sql)),
    queues: await queueDepths(sql),
    instances: await listServiceInstances(sql),
    letters: await countDeadLetters(sql),
    pauses: await listPausedHosts(sql),
  };
}

/** Reads the gauges that describe the store. It runs at each scrape, so an unwatched process pays nothing. */
export async function refreshStateGauges(sql: Database, bus: Bus): Promise<void> {
  const state = await Promise.race([
    readState(sql, bus).catch(() => undefined),
    sleep(PATIENCE_MS, undefined, { ref: false }),
  ]);
  gauges.busUp.set(Number(bus.isConnected));
  gauges.databaseUp.set(Number(state !== undefined));
  if (!state) return;
  for (const gauge of [
    gauges.queueDepth,
    gauges.deadLetters,
    gauges.hostPausedSeconds,
    gauges.servicesAlive,
    gauges.unattendedMessages,
  ])
    gauge.reset();
  for (const { name: queue } of FIXED_QUEUES) {
    gauges.queueDepth.set({ queue }, 0);
    gauges.deadLetters.set({ queue }, 0);
  }
  for (const { queue, depth } of state.queues) gauges.queueDepth.set({ queue }, depth);
  for (const { queue, count } of state.letters) gauges.deadLetters.set({ queue }, count);
  for (const { host, pausedUntil } of state.pauses)
    gauges.hostPausedSeconds.set({ host }, Math.max(0, +pausedUntil - Date.now()) / 1000);
  for (const { service, isAlive } of state.instances) gauges.servicesAlive.inc({ service }, Number(isAlive));
  for (const { service, messages } of state.unattended) gauges.unattendedMessages.set({ service }, messages);
  gauges.pausedHosts.set(state.pauses.length);

  gauges.outboxBacklog.set(state.backlog);
}
