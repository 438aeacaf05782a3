import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { allDatasets, countDataset, type DatasetCounts } from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import { setTimeout as sleep } from 'node:timers/promises';

const LARGE_DATASET_LINKS = 20_000;
/** A large dataset is counted again after this many times as long as its last count took. */
const REST_PER_COUNT = 20;
const START_UP_PATIENCE_MS = 5000;

const warn = (error: unknown) => log.warn(`A dataset could not be counted: ${describeError(error)}`);

/** Counts a small dataset on every request. A large one answers from its last count while the next one runs. */
@Injectable()
export class RecentCounts implements OnApplicationBootstrap {
  private readonly known = new Map<number, { counts: DatasetCounts; freshUntil: number }>();

  constructor(private readonly database: Database) {}

  /** Counts before the first request, so that it need not wait. */
  async onApplicationBootstrap(): Promise<void> {
    await Promise.race([this.countAll().catch(warn), sleep(START_UP_PATIENCE_MS, undefined, { ref: false })]);
  }

  async of(datasetId: number): Promise<DatasetCounts> {
    const last = this.known.get(datasetId);
    if (!last || last.counts.funnel.discovered < LARGE_DATASET_LINKS) return this.count(datasetId);
    if (Date.now() > last.freshUntil) {
      last.freshUntil = Infinity;
      this.count(datasetId).catch((error: unknown) => {
        last.freshUntil = 0;
        warn(error);
      });
    }
    return last.counts;
  }

  private async countAll(): Promise<void> {
    for (const { id } of await allDatasets(this.database)) await this.count(id);
  }

  private async count(datasetId: number): Promise<DatasetCounts> {
    const counts = await countDataset(this.database, datasetId);
    const tookMs = Date.now() - counts.countedAt.getTime();
    this.known.set(datasetId, { counts, freshUntil: Date.now() + REST_PER_COUNT * tookMs });
    return counts;
  }
}
