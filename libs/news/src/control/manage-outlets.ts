import { type Deletion, InvalidInputError, type OutletChanges } from '@sluice/contracts';
import { forgetImports } from '@sluice/news/archives';
import { renameTaskDataset } from '@sluice/news/articles';
import {
  checkSlug,
  deleteDatasetRow,
  deleteMember,
  findDataset,
  findMember,
  lockDataset,
  membersOf,
  updateDataset,
  updateMember,
} from '@sluice/news/datasets';
import { countDeletable } from '@sluice/news/health';
import { deleteOwnLinks, leaveDataset } from '@sluice/news/links';
import { adoptHosts, deleteUnusedOutlets, updateOutlet } from '@sluice/news/outlets';
import { hostOfOutlet, isSection, parseTypedUrl, sectionKey, siteHost } from '@sluice/news/urls';
import { type Database, storableText } from '@sluice/platform/database';
import { readTimeZone } from '@sluice/platform/text';

function checked<T>(field: string, text: string, read: (text: string) => T | undefined, what: string): T {
  const value = read(text);
  if (value === undefined) throw InvalidInputError.of(field, `must be ${what}`);
  return value;
}

/** The name and the pause are this dataset's own. The rest are facts about the outlet, which every dataset sees. */
export function changeOutlet(database: Database, slug: string, name: string, changes: OutletChanges) {
  const text = (value?: string | null) => value && (storableText(value.trim()) || null);
  const homeUrl =
    changes.homeUrl === undefined
      ? undefined
      : checked('homeUrl', changes.homeUrl ?? '', parseTypedUrl, 'an http or https URL');
  const timeZone =
    changes.timeZone && checked('timeZone', changes.timeZone, readTimeZone, 'a zone such as America/Chicago');
  return database.transaction(async (tx) => {
    const dataset = await findDataset(tx, slug);
    const { id, host, sharedWith, pausedAt } = await findMember(tx, dataset, name);
    const key = { datasetId: dataset.id, sourceId: id };
    const isShared = sharedWith.length > 0;
    await updateOutlet(tx, id, {
      ...{
        name: isShared ? undefined : text(changes.name),
        city: text(changes.city),
        county: text(changes.county),
      },
      ...{ state: text(changes.state), timeZone: text(timeZone), updatedAt: new Date() },
      ...(homeUrl && {
        homeUrl,
        exploredAt: null,
        movedTo: null,
        discoveryCause: null,
        discoveryError: null,
        discoveryFailingSince: null,
      }),
    });
    if (homeUrl) await updateMember(tx, key, { isDiscovered: true });
    if (
      homeUrl &&
      (isSection(host) ? sectionKey(homeUrl) !== hostOfOutlet(host) : siteHost(homeUrl) !== host)
    )
      await adoptHosts(tx, host, [isSection(host) ? sectionKey(homeUrl) : siteHost(homeUrl)]);
    if (changes.name !== undefined)
      await updateMember(tx, key, { ownName: isShared ? text(changes.name) : null });
    if (changes.isPaused != null)
      await updateMember(tx, key, { pausedAt: changes.isPaused ? (pausedAt ?? new Date()) : null });
    return { dataset, host, sharedWith };
  });
}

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
      if (confirm) {
        if (outlet) await deleteMember(tx, dataset.id, outlet.id);
        await deleteOwnLinks(tx, scope);
        await forgetImports(tx, dataset.id);
        await (outlet ? leaveDataset(tx, dataset.id, outlet.host) : deleteDatasetRow(tx, dataset.id));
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
