import type { TierState } from '@sluice/contracts';
import { Lifecycle } from '@sluice/platform/work';

/** A tier goes back to `sourcing` when it is listed again, and to `sourced` when one of its documents reopens. */
export const TIER_LIFECYCLE = new Lifecycle<TierState>('tier', {
  scheduled: ['sourcing'],
  sourcing: ['sourced'],
  sourced: ['completed', 'sourcing'],
  completed: ['sourced', 'sourcing'],
});
