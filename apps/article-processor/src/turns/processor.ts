import { Inject, Injectable } from '@nestjs/common';
import { PROCESSING_STEPS, type ProcessingStep } from '@sluice/contracts';
import { Database, isDatabaseOutage, isTransactionConflict } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { log, withLogContext } from '@sluice/platform/telemetry';
import { setTimeout as sleep } from 'node:timers/promises';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { articlesProcessed, turnSeconds } from '../metrics.js';
import { ProcessorSettings } from '../processor-settings.js';
import type { Step } from './step.js';
import { claimTasks, queueExtractedArticles, setAside, type Turn, turnsWithWork } from './tasks.js';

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

  /** ENABLE_EXTRACTION is about fetching. Extracting from stored HTML makes no request, and is always on. */
  isEnabled(step: ProcessingStep): boolean {
    return step === 'extraction' || this.settings[step];
  }

  /** One turn for everyone. `busy` means that work is left, but other replicas hold it. */
  async round(stop: AbortSignal, onlyDataset?: string): Promise<'worked' | 'busy' | 'idle'> {
    const wanted = ({ dataset, step }: Turn) => this.isEnabled(step) && (onlyDataset ?? dataset) === dataset;
    const isIntakeDue = performance.now() >= this.nextIntakeAt;
    if (isIntakeDue) await this.takeInArticles();
    const turns = (await turnsWithWork(this.database)).filter(wanted);
    if (turns.length === 0) {
      this.nextIntakeAt = 0;
      return isIntakeDue ? 'idle' : this.round(stop, onlyDataset);
    }
    let handled = 0;
    for (const step of this.steps) {
      for (const turn of turns.filter((turn) => turn.step === step.name)) {
        if (!stop.aborted)
          handled += await withLogContext({ dataset: turn.dataset }, () => this.take(step, turn));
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
  }

  /** Runs a batch, or one article alone, and returns how many articles it settled. */
  private async take(step: Step, turn: Turn, onlyId?: number): Promise<number> {
    await this.thread.load();
    const endTimer = turnSeconds.startTimer({ ...turn });
    let articleIds: number[] = [];
    try {
      await this.database.transaction(async (tx) => {
        await step.prepare?.(tx);
        articleIds = await claimTasks(tx, turn, BATCH_SIZE, onlyId);
        if (articleIds.length > 0) await step.run(tx, { dataset: turn.dataset, articleIds });
      });
      endTimer();
      this.count(turn, 'done', articleIds.length);
    } catch (error) {
      if (articleIds.length === 0 || isDatabaseOutage(error) || isTransactionConflict(error)) throw error;
      if (onlyId === undefined) for (const id of articleIds) await this.take(step, turn, id);
      else await this.giveUp(turn, onlyId, describeError(error));
    }
    return articleIds.length;
  }

  private async giveUp(turn: Turn, articleId: number, reason: string): Promise<void> {
    await setAside(this.database, articleId, turn.step, reason);
    this.count(turn, 'setAside', 1);
    log.warn({ articleId, step: turn.step }, `Set an article aside: ${reason}`);
  }

  private count(turn: Turn, outcome: 'done' | 'setAside', articles: number): void {
    this.totals[turn.step][outcome] += articles;
    articlesProcessed.inc({ ...turn, outcome }, articles);
  }
}
