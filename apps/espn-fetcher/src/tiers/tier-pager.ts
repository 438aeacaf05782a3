import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, type Sql } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { withLogContext } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import { findRun, lockFetches, ResourceIndex } from '@sluice/seasons';
import { setTimeout as sleep } from 'node:timers/promises';
import { FetcherSignals } from '../fetcher-signals.js';
import { RequestDesk } from '../requests/request-desk.js';
import { TierPass } from './tier-pass.js';

/** The next page is enqueued while this many items of the last are left, so that the pace never idles. */
const LOW_WATER = 80;
const POLL_MS = 2000;
const BREATHER_MS = 20;

/** The records that are started, enabled and short of work. One past its last page waits for all its items. */
function recordsToAdvance(sql: Sql, id?: string): Promise<{ id: string }[]> {
  return sql.query(
    `SELECT record.id FROM resource_index record
     JOIN sourcing_runs run ON run.id = record.correlation_id AND run.state = 'running', LATERAL (
       SELECT count(*) AS unanswered FROM (
         SELECT FROM fetch_waiters WHERE correlation_id = run.id AND item_of_tier = record.tier LIMIT $1 + 1) items) backlog
     WHERE is_queued AND is_enabled AND ($2::uuid IS NULL OR record.id = $2)
       AND unanswered <= CASE WHEN last_page_index >= total_page_count THEN 0 ELSE $1 END
     ORDER BY ordinal`,
    [LOW_WATER, id],
  );
}

/** Pages ResourceIndex records. Their checkpoints are its only state, so any replica can take the next step. */
@Injectable()
export class TierPager implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new WorkLoop('Paging tiers', () => this.advanceAll());

  constructor(
    private readonly database: Database,
    private readonly desk: RequestDesk,
    private readonly outbox: Outbox,
    private readonly signals: FetcherSignals,
  ) {}

  onApplicationBootstrap(): void {
    this.signals.on('tiersMayAdvance', () => this.loop.wake());
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async advanceAll(): Promise<number> {
    let hasAdvanced = false;
    for (const { id } of await recordsToAdvance(this.database))
      hasAdvanced = (await this.advance(id)) || hasAdvanced;
    if (hasAdvanced) return 0;
    // Each commit of answers wakes this loop, which at full speed is far more often than a page ends.
    await sleep(BREATHER_MS);
    return POLL_MS;
  }

  private advance(id: string): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      await lockFetches(tx);
      const [due] = await recordsToAdvance(tx, id);
      if (!due) return false;
      const record = await tx.manager.findOneByOrFail(ResourceIndex, { id });
      const run = await findRun(tx, record.correlationId!);
      const pass = new TierPass(tx, record, run, this.desk, this.outbox);
      return withLogContext({ correlationId: run.id }, () => pass.step());
    });
  }
}
