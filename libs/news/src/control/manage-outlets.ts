import type { Deletion } from '@sluice/contracts';
import { forgetImports } from '@sluice/news/archives';
import { renameTaskDataset } from '@sluice/news/articles';
import {
  checkSlug,
  deleteDatasetRow,
  deleteMember,
  findMember,
  lockDataset,
  type Member,
  membersOf,
  updateDataset,
} from '@sluice/news/datasets';
import { countDeletable } from '@sluice/news/health';
import { deleteOwnLinks, leaveDataset } from '@sluice/news/links';
import { deleteUnusedOutlets } from '@sluice/news/outlets';
import type { Database, Transaction } from '@sluice/platform/database';

export function renameDataset(
  database: Database,
  slug: string,
  newSlug: string,
): Promise<{ from: string; to: string }> {
  checkSlug(newSlug);
  return database.transaction(async (tx) => {
    const dataset = await lockDataset(tx, slug);
    await updateDataset(tx, dataset.id, { slug: newSlug });
    await renameTaskDataset(tx, dataset.slug, newSlug);
    return { from: dataset.slug, to: newSlug };
  });
}

/** Takes an outlet out of a dataset, with the links, articles and pages that no other dataset has. */
export async function removeOutlet(
  tx: Transaction,
  datasetId: number,
  { id, host }: Pick<Member, 'id' | 'host'>,
): Promise<void> {
  await deleteMember(tx, datasetId, id);
  await deleteOwnLinks(tx, { datasetId, source: host });
  await forgetImports(tx, datasetId);
  await leaveDataset(tx, datasetId, host);
  await deleteUnusedOutlets(tx, [host]);
}

/**
 * Deletes a dataset, or takes one outlet out of it, with the links, articles and pages that no other dataset has.
 * Unless it is confirmed, it only counts them.
 */
export function deleteFromDataset(
  database: Database,
  slug: string,
  { source, confirm = false }: { source?: string; confirm?: boolean },
): Promise<Deletion> {
  return database.transaction(
    async (tx) => {
      const dataset = await lockDataset(tx, slug);
      const outlet = source === undefined ? undefined : await findMember(tx, dataset, source);
      const members = outlet ? [outlet] : await membersOf(tx, dataset.id);
      const scope = { datasetId: dataset.id, source: outlet?.host };
      const sharedSources = members.filter(({ sharedWith }) => sharedWith.length > 0).length;
      const counts = {
        sources: members.length - sharedSources,
        sharedSources,
        ...(await countDeletable(tx, scope)),
      };
      if (confirm && outlet) await removeOutlet(tx, dataset.id, outlet);
      else if (confirm) {
        await deleteOwnLinks(tx, scope);
        await forgetImports(tx, dataset.id);
        await deleteDatasetRow(tx, dataset.id);
        await deleteUnusedOutlets(
          tx,
          members.map(({ host }) => host),
        );
      }
      return { dataset: dataset.slug, source: outlet?.host, ...counts, isDeleted: confirm };
    },
    { isLong: true },
  );
}
