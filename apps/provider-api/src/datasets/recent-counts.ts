import { Injectable } from '@nestjs/common';
import { describeError } from '@sluice/config';
import { Database } from '@sluice/database';
import { countDataset, type DatasetCounts } from '@sluice/datasets';
import { log } from '@sluice/telemetry';

const LARGE_DATASET_LINKS = 20_000;
/** A large dataset is counted again after this many times as long as its last count took. */
const REST_PER_COUNT = 20;

/** Counts a small dataset on every request. A large one answers from its last count while the next one runs. */
@Injectable()
export class RecentCounts {
  private readonly known = new Map<number, { counts: DatasetCounts; freshUntil: number }>();

  constructor(private readonly database: Database) {}

  async of(datasetId: number): Promise<DatasetCounts> {
    const last = this.known.get(datasetId);
    if (!last || last.counts.funnel.discovered < LARGE_DATASET_LINKS) return this.count(datasetId);
    if (Date.now() > last.freshUntil) {
      last.freshUntil = Infinity;
      this.count(datasetId).catch((error: unknown) => {
        last.freshUntil = 0;
        log.warn(`A dataset could not be counted: ${describeError(error)}`);
      });
    }
    return last.counts;
  }

  private async count(datasetId: number): Promise<DatasetCounts> {
    const counts = await countDataset(this.database, datasetId);
    const tookMs = Date.now() - counts.countedAt.getTime();
    this.known.set(datasetId, { counts, freshUntil: Date.now() + REST_PER_COUNT * tookMs });
    return counts;
  }
}
