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

/** Nothing more is fetched or written for it. A completed run is not: a retry can set it going again. */
export const isAbandoned = ({ state }: { state: RunState }) =>
  state === 'cancelled' || state === 'rolledBack';
