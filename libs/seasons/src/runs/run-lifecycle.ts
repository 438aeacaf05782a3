import type { RunState } from '@sluice/contracts';
import { Lifecycle } from '@sluice/platform/work';

/** A paused run can complete, with the documents that were already on their way. */
export const RUN_LIFECYCLE = new Lifecycle<RunState>('run', {
  running: ['paused', 'completed', 'cancelled', 'rolledBack'],
  paused: ['running', 'completed', 'cancelled', 'rolledBack'],
  completed: ['running', 'rolledBack'],
  cancelled: ['rolledBack'],
  rolledBack: [],
});

export const hasEnded = ({ state }: { state: RunState }) => state === 'cancelled' || state === 'rolledBack';
