import { Inject, Injectable } from '@nestjs/common';
import { PROCESSING_STEPS, type ProcessingStep } from '@sluice/contracts';
import {
  claimTasks,
  locateSources,
  queueExtractedArticles,
  queueSteps,
  queuesWithTasks,
  setAside,
  type TaskQueue,
} from '@sluice/news/articles';
import type { ListedPlace } from '@sluice/news/analysis';
import { Database, type Transaction } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { limitStatementTime } from '@sluice/platform/messaging';
import { log, withLogContext } from '@sluice/platform/telemetry';
import { isolateFailures } from '@sluice/platform/work';
import { setTimeout as sleep } from 'node:timers/promises';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { articlesProcessed, batchSeconds } from '../metrics.js';
import { ProcessorSettings } from '../processor-settings.js';
import { type Batch, OverlapError, type Step } from './step.js';

export const STEPS = Symbol('STEPS');

/** Small, since the embedded store's one connection waits for a batch. */
const BATCH_SIZE = 16;
/** Looking for new articles reads the whole backlog, so it may take one part in this many of the time. */
const INTAKE_TIME_SHARE = 20;
const OTHER_REPLICA_WAIT_MS = 100;

export type StepTotals = Record<ProcessingStep, { done: number; setAside: number }>;

/** Gives each dataset a batch of each step in turn, so that no backlog starves another. */
@Injectable()
export class Processor {
  readonly totals = Object.fromEntries(
    PROCESSING_STEPS.map((step) => [step, { done: 0, setAside: 0 }]),
  ) as StepTotals;
  private nextIntakeAt = 0;

  constructor(
    private readonly database: Database,
    private readonly thread: AnalysisThread,
    private readonly settings: ProcessorSettings,
    @Inject(STEPS) private readonly steps: Step[],
  ) {}

  /** A batch of each step for each dataset. `busy` means that work is left, but other replicas hold it. */
  async round(stop: AbortSignal, onlyDataset?: string): Promise<'worked' | 'busy' | 'idle'> {
    const wanted = ({ dataset, step }: TaskQueue) =>
      this.steps.some(({ name, isOff }) => name === step && !isOff) && (onlyDataset ?? dataset) === dataset;
    const isIntakeDue = performance.now() >= this.nextIntakeAt;
    if (isIntakeDue) await this.takeInArticles();
    const queues = (await queuesWithTasks(this.database)).filter(wanted);
    if (queues.length === 0) {
      this.nextIntakeAt = 0;
      return isIntakeDue ? 'idle' : this.round(stop, onlyDataset);
    }
    let handled = 0;
    for (const step of this.steps) {
      for (const queue of queues.filter((queue) => queue.step === step.name)) {
        if (!stop.aborted)
          handled += await withLogContext({ dataset: queue.dataset }, () => this.runBatch(step, queue));
      }
    }
    return handled > 0 ? 'worked' : 'busy';
  }

  /** Works until no enabled step has anything left, here or in another replica. */
  async drain(stop: AbortSignal, onlyDataset?: string): Promise<void> {
    while (!stop.aborted) {
      const outcome = await this.round(stop, onlyDataset);
      if (outcome === 'idle') return;
      if (outcome === 'busy') await sleep(OTHER_REPLICA_WAIT_MS);
    }
  }

  private async takeInArticles(): Promise<void> {
    const startedAt = performance.now();
    if (this.settings.cleaning) await queueExtractedArticles(this.database);
    this.nextIntakeAt = startedAt + INTAKE_TIME_SHARE * (performance.now() - startedAt);
    if (!this.settings.entities) return;
    const locate = (outlets: ListedPlace[]) =>
      this.thread.load().then(() => this.thread.call('locate', outlets));
    await locateSources(this.database, locate, { onlyWithArticles: true });
  }

  /** Returns how many articles it settled. */
  private async runBatch(step: Step, queue: TaskQueue): Promise<number> {
    let claimed: number[] = [];
    const attempt = (onlyIds: number[] | undefined, isAlone: boolean) =>
      this.database.transaction(async (tx) => {
        const { dataset } = queue;
        const free = await step.prepare?.(tx, { dataset, limit: BATCH_SIZE, onlyIds, isAlone });
        if (!this.database.embedded) await limitStatementTime(tx);
        const articleIds = await claimTasks(tx, queue, BATCH_SIZE, free ?? onlyIds);
        claimed = onlyIds ? claimed : articleIds;
        if (articleIds.length > 0) await this.runStep(tx, step, { dataset, articleIds, isAlone });
        return articleIds.length;
      });
    const run = async (onlyIds?: number[]) => {
      await this.thread.load();
      const endTimer = batchSeconds.startTimer({ ...queue });
      const done = await attempt(onlyIds, false).catch((error: unknown) => {
        if (error instanceof OverlapError) return attempt(onlyIds, true);
        throw error;
      });
      endTimer();
      this.count(queue, 'done', done);
    };
    await run().catch((error: unknown) => {
      if (claimed.length === 0) throw error;
      return isolateFailures(claimed, run, (id, cause) => this.giveUp(queue, id, describeError(cause)));
    });
    return claimed.length;
  }

  private async runStep(tx: Transaction, step: Step, batch: Batch): Promise<void> {
    await step.run(tx, batch);
    for (const next of this.steps.filter(({ follows }) => follows === step.name)) {
      const articleIds = (await next.needed?.(tx, batch.articleIds)) ?? batch.articleIds;
      await queueSteps(tx, { dataset: batch.dataset, articleIds }, [next.name]);
    }
  }

  private async giveUp(queue: TaskQueue, articleId: number, reason: string): Promise<void> {
    // If the models cannot be loaded, that is no fault of the article, and this throws.
    await this.thread.load();
    await setAside(this.database, articleId, queue.step, reason);
    this.count(queue, 'setAside', 1);
    log.warn({ articleId, step: queue.step }, `Set an article aside: ${reason}`);
  }

  private count(queue: TaskQueue, outcome: 'done' | 'setAside', articles: number): void {
    this.totals[queue.step][outcome] += articles;
    articlesProcessed.inc({ ...queue, outcome }, articles);
  }
}
