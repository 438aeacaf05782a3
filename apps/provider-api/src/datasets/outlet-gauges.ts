import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { OUTLET_STATES } from '@sluice/contracts';
import { type DatasetStates, statesOfAllDatasets } from '@sluice/news/health';
import { Database } from '@sluice/platform/database';
import { setTimeout as sleep } from 'node:timers/promises';
import { sourcesBelowRate, sourcesByState, sourceState } from './metrics.js';

const PATIENCE_MS = 3000;
/** A reading that takes longer than this stands for 20 times as long as it took. */
const QUICK_MS = 500;
const REST_PER_READING = 20;

/** Reads the outlets' states when the metrics are scraped, so an unwatched process pays nothing. */
@Injectable()
export class OutletGauges implements OnApplicationBootstrap {
  private reading?: Promise<void>;
  private freshUntil = 0;
  private states: DatasetStates[] = [];

  constructor(private readonly database: Database) {}

  onApplicationBootstrap(): void {
    for (const gauge of [sourcesByState, sourceState, sourcesBelowRate])
      Object.assign(gauge, { collect: () => this.refresh() });
  }

  /** It waits only a moment for a new reading, since a page polls it. */
  async recent(): Promise<DatasetStates[]> {
    await Promise.race([this.refresh(), sleep(QUICK_MS, undefined, { ref: false })]);
    return this.states;
  }

  private async refresh(): Promise<void> {
    if (Date.now() < this.freshUntil) return;
    // `sluice_database_up` reports a database that does not answer.
    this.reading ??= this.read()
      .catch(() => undefined)
      .finally(() => (this.reading = undefined));
    await Promise.race([this.reading, sleep(PATIENCE_MS, undefined, { ref: false })]);
  }

  private async read(): Promise<void> {
    const startedAt = Date.now();
    const read = (this.states = await statesOfAllDatasets(this.database));
    for (const gauge of [sourcesByState, sourceState, sourcesBelowRate]) gauge.reset();
    for (const { dataset, outlets } of read) {
      for (const state of OUTLET_STATES)
        sourcesByState.set({ dataset, state }, outlets.filter((outlet) => outlet.state === state).length);
      for (const { host, state } of outlets) sourceState.set({ dataset, source: host, state }, 1);
      sourcesBelowRate.set({ dataset }, outlets.filter((outlet) => outlet.isFarBelowUsual).length);
    }
    const tookMs = Date.now() - startedAt;
    if (tookMs > QUICK_MS) this.freshUntil = Date.now() + REST_PER_READING * tookMs;
  }
}
