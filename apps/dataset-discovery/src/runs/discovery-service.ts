import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues } from '@sluice/contracts';
import { Crawler, HostDispatcher, type Visit } from '@sluice/news/crawling';
import type { Transaction } from '@sluice/platform/database';
import { backoffMs } from '@sluice/platform/work';
import { windowOf } from '../sources/discovery-window.js';
import { SourceDiscoverer } from '../sources/source-discoverer.js';
import { DISCOVERY_WORK } from './discovery-work.js';

/** After these, a failing source waits for its dataset's next run. */
const MAX_ATTEMPTS = 5;

const DUE_SOURCES = `
  SELECT DISTINCT ON (host) host, dataset_id, discovery_due_at AS due_at,
    coalesce(correlation_id, gen_random_uuid()) AS correlation_id
  FROM dataset_sources JOIN sources ON id = source_id
  WHERE dataset_id = ANY($1) AND discovery_due_at IS NOT NULL ORDER BY host, discovery_due_at`;

/** Visits the sources that are due. The table is the backlog, so a message only saves the wait for a poll. */
@Controller()
export class DiscoveryService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly dispatcher: HostDispatcher;

  constructor(
    private readonly crawler: Crawler,
    private readonly discoverer: SourceDiscoverer,
  ) {
    this.dispatcher = new HostDispatcher(crawler, {
      ...DISCOVERY_WORK,
      pending: async (datasetIds) => ({ text: DUE_SOURCES, values: [datasetIds] }),
      visit: (visit) => this.visit(visit),
    });
  }

  @EventPattern<string>(NewsQueues.discovery.name)
  onRequested(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => this.dispatcher.wake());
  }

  onApplicationBootstrap(): void {
    this.dispatcher.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.dispatcher.stop();
  }

  private async visit(visit: Visit): Promise<void> {
    const { database, config } = this.crawler;
    const [due] = await database.query<{ sourceId: number; attempts: number; run: string | null }>(
      `SELECT source_id AS "sourceId", discovery_attempts + 1 AS attempts, correlation_id AS run
       FROM dataset_sources JOIN sources ON id = source_id
       WHERE dataset_id = $1 AND host = $2 AND discovery_due_at <= now()`,
      [visit.dataset.id, visit.lease.host],
    );
    if (!due) return;
    const { isIncomplete } = await this.discoverer.discover(visit, windowOf(visit.dataset, {}, new Date()));
    const baseMs = 1000 * config.settings.recheckSeconds;
    const retryInMs =
      isIncomplete && due.attempts < MAX_ATTEMPTS
        ? backoffMs(due.attempts, { baseMs, maxMs: 8 * baseMs })
        : null;
    // A run that was asked for in the meantime has another correlation id, and stays due.
    await database.query(
      `UPDATE dataset_sources SET discovery_due_at = now() + $4 * interval '1 ms', discovery_attempts = $5
       WHERE dataset_id = $1 AND source_id = $2 AND correlation_id IS NOT DISTINCT FROM $3`,
      [visit.dataset.id, due.sourceId, due.run, retryInMs, due.attempts],
    );
  }
}
