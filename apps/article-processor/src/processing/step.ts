import type { ProcessingStep } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';

export interface Batch {
  /** The dataset whose backlog it is from. */
  dataset: string;
  articleIds: number[];
}

/** One stage of the processor. */
export interface Step {
  readonly name: ProcessingStep;
  /** Runs before any article is claimed, so that its failure sets none aside. */
  prepare?(tx: Transaction): Promise<void>;
  /** Stores the step's results and events. If it throws, halving finds the article at fault. */
  run(tx: Transaction, batch: Batch): Promise<void>;
}
