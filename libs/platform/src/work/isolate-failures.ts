import { isDatabaseOutage, isTransactionConflict } from '@sluice/platform/database';

/**
 * Runs a batch. If it fails, halving finds each item at fault, which goes to `setAside` while the rest are done.
 * An outage or a lost race is no item's fault, and is thrown.
 */
export async function isolateFailures<Item>(
  batch: Item[],
  run: (items: Item[]) => Promise<unknown>,
  setAside: (item: Item, error: unknown) => Promise<unknown> | void,
): Promise<void> {
  try {
    if (batch.length > 0) await run(batch);
  } catch (error) {
    if (isDatabaseOutage(error) || isTransactionConflict(error)) throw error;
    if (batch.length === 1) return void (await setAside(batch[0]!, error));
    const half = Math.ceil(batch.length / 2);
    await isolateFailures(batch.slice(0, half), run, setAside);
    await isolateFailures(batch.slice(half), run, setAside);
  }
}
