import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { ActivitySample } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { countPublished, queueDepths } from '@sluice/platform/messaging';
import { WorkLoop } from '@sluice/platform/work';

const SAMPLE_MS = 5000;
const SAMPLES_KEPT = 360;
const TREND_SAMPLES = 24;
const DEPTH_WORTH_A_WARNING = 100;

interface Sample {
  atMs: number;
  /** The outbox's counter, which every message of every service moves on. */
  published: number;
  depths: Map<string, number>;
}

/** True when a deep queue is deeper at each quarter of the last two minutes than at the one before. */
export function keepsGrowing(depths: number[]): boolean {
  if (depths.length <= TREND_SAMPLES || depths.at(-1)! < DEPTH_WORTH_A_WARNING) return false;
  const marks = [4, 3, 2, 1, 0].map((quartersAgo) => depths.at(-1 - (quartersAgo * TREND_SAMPLES) / 4)!);
  return marks.every((depth, index) => index === 0 || depth > marks[index - 1]!);
}

/** The last half hour of queue depths and throughput. Prometheus keeps the longer history. */
@Injectable()
export class ActivityHistory implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly samples: Sample[] = [];
  private readonly loop = new WorkLoop('Sampling activity', () => this.sample());

  constructor(private readonly database: Database) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  activity(): ActivitySample[] {
    return this.samples.map(({ atMs, published, depths }, index) => {
      const before = this.samples[index - 1];
      const perSecond = before ? (1000 * (published - before.published)) / (atMs - before.atMs) : 0;
      const waiting = [...depths.values()].reduce((total, depth) => total + depth, 0);
      return {
        atUtc: new Date(atMs).toISOString(),
        waiting,
        messagesPerSecond: Math.round(10 * perSecond) / 10,
      };
    });
  }

  /** The queues that have held anything. */
  queueNames(): string[] {
    return this.samples.flatMap(({ depths }) => [...depths.keys()]);
  }

  depthsOf(queue: string): number[] {
    return this.samples.map(({ depths }) => depths.get(queue) ?? 0);
  }

  private async sample(): Promise<number> {
    const depths = await queueDepths(this.database);
    const published = await countPublished(this.database);
    this.samples.push({
      atMs: Date.now(),
      published,
      depths: new Map(depths.map(({ queue, depth }) => [queue, depth])),
    });
    if (this.samples.length > SAMPLES_KEPT) this.samples.shift();
    return SAMPLE_MS;
  }
}
