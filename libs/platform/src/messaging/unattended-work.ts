import type { Sql } from '@sluice/platform/database';
import { queueDepths } from './message-store.js';
import { queueNamed } from './topology.js';

export interface UnattendedWork {
  service: string;
  messages: number;
  warning: string;
}

/** Messages for services that do not run. Dropping them would lose work, so the outbox grows until they do. */
export async function unattendedWork(sql: Sql, liveServices: ReadonlySet<string>): Promise<UnattendedWork[]> {
  const waiting = new Map<string, number>();
  for (const { queue, depth } of await queueDepths(sql)) {
    const definition = queueNamed(queue)?.definition;
    if (!definition || definition.expiresAfterSeconds) continue;
    const service = definition.name.split('.')[1]!;
    if (!liveServices.has(service)) waiting.set(service, (waiting.get(service) ?? 0) + depth);
  }
  return [...waiting].map(([service, messages]) => ({
    service,
    messages,
    warning: `${service} is not running, and ${messages} ${messages === 1 ? 'message waits' : 'messages wait'} for it in the outbox.`,
  }));
}
