import { Lifecycle } from '@sluice/platform/work';

/** `held` is named by a game roster and waits for its own tier. The last three are closed. */
export type LedgerState = 'held' | 'requested' | 'parked' | 'processed' | 'unavailable' | 'failed';

/** A closed entry moves again on a retry, a repair, a replayed dead letter or a new pass of its tier. */
export const LEDGER_LIFECYCLE = new Lifecycle<LedgerState>('document', {
  held: ['requested', 'parked', 'processed', 'unavailable', 'failed'],
  requested: ['parked', 'processed', 'unavailable', 'failed'],
  parked: ['requested', 'processed', 'failed'],
  processed: ['held', 'requested', 'parked', 'unavailable', 'failed'],
  unavailable: ['held', 'requested', 'parked', 'processed', 'failed'],
  failed: ['held', 'requested', 'parked', 'processed', 'unavailable'],
});

export const isOpen = ({ state }: { state: LedgerState }) => ['held', 'requested', 'parked'].includes(state);
