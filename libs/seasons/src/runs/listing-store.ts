import type { Transaction } from '@sluice/platform/database';
import type { FindOptionsWhere } from 'typeorm';
import { ListingFailure, TierItem } from './listing.entity.js';
import type { TierKey } from './tier-store.js';

/** Returns the hashes that the tier had not listed before. */
export async function addTierItems(
  tx: Transaction,
  { runId, tier }: TierKey,
  hashes: string[],
): Promise<Set<string>> {
  const added = await tx.query<Pick<TierItem, 'hash'>>(
    'INSERT INTO tier_items SELECT $1, $2, unnest($3::text[]) ON CONFLICT DO NOTHING RETURNING hash',
    [runId, tier, hashes],
  );
  return new Set(added.map(({ hash }) => hash));
}

export async function deleteTierItems(tx: Transaction, where: FindOptionsWhere<TierItem>): Promise<void> {
  await tx.manager.delete(TierItem, where);
}

export async function addListingFailure(tx: Transaction, failure: ListingFailure): Promise<void> {
  await tx.manager.upsert(ListingFailure, failure, ['runId', 'tier', 'uri']);
}

export async function deleteListingFailures(
  tx: Transaction,
  where: FindOptionsWhere<ListingFailure>,
): Promise<void> {
  await tx.manager.delete(ListingFailure, where);
}
