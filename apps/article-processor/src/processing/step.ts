import type { ProcessingStep } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';

export interface Batch {
  /** The dataset whose backlog it is from. */
  dataset: string;
  articleIds: number[];
  isAlone: boolean;
}

/** The tasks that a batch is about to take. */
export interface Claim {
  dataset: string;
  limit: number;
  onlyIds?: number[];
  /** No other replica may run this step meanwhile. */
  isAlone: boolean;
}

/** A step needs an article that another replica is working on. Its batch is undone, and run again alone. */
export class OverlapError extends Error {}

/** One stage of the processor. */
export interface Step {
  readonly name: ProcessingStep;
  /** An article waits for this step whenever that one has run on it. */
  readonly follows?: ProcessingStep;
  /** True when a setting has turned it off. Its articles then wait. */
  readonly isOff?: boolean;
  /** Those of the articles that need this step. By default all do. */
  needed?(tx: Transaction, articleIds: number[]): Promise<number[]>;
  /** Runs before any article is claimed, so that its failure sets none aside. It may name the only articles to claim. */
  prepare?(tx: Transaction, claim: Claim): Promise<number[] | void>;
  /** Stores the step's results and events. If it throws, halving finds the article at fault. */
  run(tx: Transaction, batch: Batch): Promise<void>;
}
